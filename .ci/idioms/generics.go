package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
)

func main() {
	var a, b int
	fmt.Fscan(bufio.NewReader(os.Stdin), &a, &b)
	sum := 0
	for range slices.Max([]int{a + b, min(a, b)}) {
		sum++
	}
	fmt.Println(sum)
}
