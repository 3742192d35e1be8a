// The kinds of byte that comparisons tell apart.

/** Stands for the byte after the last. */
export const END = -1;
export const NEWLINE = 0x0a;

export const isReturn = (byte: number): boolean => byte === 0x0d;
export const isBlank = (byte: number): boolean => byte === 0x20 || byte === 0x09 || byte === 0x0d;
export const isSpace = (byte: number): boolean => byte === 0x20 || (byte >= 0x09 && byte <= 0x0d);
export const isSpaceInLine = (byte: number): boolean => byte !== NEWLINE && isSpace(byte);
export const isInToken = (byte: number): boolean => byte !== END && !isSpace(byte);
export const endsLine = (byte: number): boolean => byte === NEWLINE || byte === END;
export const lowerCase = (byte: number): number => (byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte);
