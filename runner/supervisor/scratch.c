/* The scratch folder: files go in before a run, and come out after it. No link in it is ever followed. */
#include "supervisor.h"
#include <dirent.h>

#define INLINE_REPLY_BYTES (4 * INLINE_BYTES)

struct entry {
  int parent;
  const char *name, *path;
  struct stat about;
};

struct visitor {
  void (*visit)(const struct entry *entry, void *context);
  void *context;
  /* Restores the permissions that the program took away. Safe only once it is dead. */
  bool unlock;
};

/* Visits a folder's contents before the folder. False if some part could not be read. */
static bool walk(int parent, const char *name, const char *prefix, const struct visitor *visitor) {
  int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  DIR *listing = fd < 0 ? NULL : fdopendir(fd);
  if (!listing) return errno == ENOENT;
  bool complete = true;
  for (struct dirent *item; (item = readdir(listing));) {
    if (!strcmp(item->d_name, ".") || !strcmp(item->d_name, "..")) continue;
    char path[PATH_MAX];
    struct entry entry = {.parent = fd, .name = item->d_name, .path = path};
    format_path(path, "%s%s%s", prefix, *prefix ? "/" : "", item->d_name);
    if (fstatat(fd, entry.name, &entry.about, AT_SYMLINK_NOFOLLOW) < 0) continue;
    mode_t mode = entry.about.st_mode, needed = S_ISDIR(mode) ? S_IRWXU : S_ISREG(mode) ? S_IRUSR : 0;
    if (visitor->unlock && (mode & needed) != needed) fchmodat(fd, entry.name, S_IRWXU, 0);
    if (S_ISDIR(mode)) complete &= walk(fd, entry.name, path, visitor);
    visitor->visit(&entry, visitor->context);
  }
  closedir(listing);
  return complete;
}

static void remove_entry(const struct entry *entry, void *unused) {
  (void)unused;
  must(unlinkat(entry->parent, entry->name, S_ISDIR(entry->about.st_mode) ? AT_REMOVEDIR : 0), "remove a scratch file");
}

void empty_directory(const char *path) {
  if (!walk(AT_FDCWD, path, "", &(struct visitor){remove_entry, NULL, true})) fail("empty %s", path);
}

struct measurement {
  struct scratch_usage usage;
  const struct strings *output_files;
};

static bool is_among(const char *path, const struct strings *names) {
  for (size_t i = 0; i < names->count; i++)
    if (!strcmp(path, names->items[i])) return true;
  return false;
}

static void measure_entry(const struct entry *entry, void *context) {
  struct measurement *measurement = context;
  measurement->usage.files++;
  if (!S_ISREG(entry->about.st_mode)) return;
  measurement->usage.bytes += entry->about.st_size;
  if (is_among(entry->path, measurement->output_files)) measurement->usage.output_bytes += entry->about.st_size;
}

struct scratch_usage scratch_measure(const char *scratch, const struct strings *output_files) {
  struct measurement measurement = {.output_files = output_files};
  /* What cannot be measured counts as too much. */
  if (!walk(AT_FDCWD, scratch, "", &(struct visitor){measure_entry, &measurement, false}))
    measurement.usage.files = INT32_MAX;
  return measurement.usage;
}

int64_t size_of_data(struct value data) {
  struct stat about;
  return data.length && data.bytes[0] == '@' && stat(data.bytes + 1, &about) == 0 ? about.st_size : (int64_t)data.length;
}

void write_data(int fd, struct value data, const char *what) {
  if (data.length == 0) return;
  if (data.bytes[0] == '=') {
    write_all(fd, data.bytes + 1, data.length - 1, what);
    return;
  }
  int source = must(open(data.bytes + 1, O_RDONLY | O_CLOEXEC), "open %s", data.bytes + 1);
  copy_all(source, fd, data.bytes + 1);
  close(source);
}

void scratch_place(const char *scratch, const struct program *program) {
  for (const struct placed_file *file = program->files; file < program->files + program->file_count; file++) {
    char path[PATH_MAX];
    format_path(path, "%s/%s", scratch, file->name);
    make_parents(path, strlen(scratch));
    int fd = must(open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0755), "create %s", path);
    write_data(fd, file->data, path);
    close(fd);
  }
}

/* A file for data too large for a reply. The grader deletes it. */
int open_spill(const struct host *host, char path[PATH_MAX]) {
  format_path(path, "%s/spill-XXXXXX", host->directory);
  int fd = must(mkstemp(path), "create a file in %s", host->directory);
  must(fcntl(fd, F_SETFD, FD_CLOEXEC), "set up %s", path);
  return fd;
}

struct collection {
  const struct host *host;
  const struct program *program;
};

static void reply_entry(const struct entry *entry, void *context) {
  const struct collection *collection = context;
  const struct program *program = collection->program;
  /* Names that start with a dot are the caches and settings of tools. */
  if (!S_ISREG(entry->about.st_mode) || entry->path[0] == '.') return;
  for (size_t i = 0; i < program->file_count; i++)
    if (!strcmp(entry->path, program->files[i].name) && !is_among(entry->path, &program->output_files)) return;

  int fd = must(openat(entry->parent, entry->name, O_RDONLY | O_NOFOLLOW | O_CLOEXEC), "open a scratch file");
  reply_text("file-name", entry->path);
  if (entry->about.st_size <= INLINE_BYTES && reply_length() <= INLINE_REPLY_BYTES) {
    char bytes[INLINE_BYTES];
    reply_data("file-data", '=', bytes, must(read(fd, bytes, sizeof bytes), "read a scratch file"));
  } else {
    char path[PATH_MAX];
    int spill = open_spill(collection->host, path);
    copy_all(fd, spill, "a scratch file");
    close(spill);
    reply_data("file-data", '@', path, strlen(path));
  }
  close(fd);
}

/* Adds the regular files that the program made, and its output files, to the reply. */
void scratch_reply_files(const struct host *host, const char *scratch, const struct program *program) {
  struct collection collection = {host, program};
  if (!walk(AT_FDCWD, scratch, "", &(struct visitor){reply_entry, &collection, true})) fail("read %s", scratch);
}
