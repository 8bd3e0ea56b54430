// The program's own descriptors. A slot remembers a number, also after it was closed, and the
// kernel is free to hand that number to the library.
#include "model.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { HIGH_NUMBERS = 252 }; // on both sides of a page of the library's table

static int slots[SLOTS];
static File files[SLOTS + 1];
static File *open_files[NUMBERS];

void start_files(void) {
    for (int index = 0; index < SLOTS; ++index) {
        slots[index] = HIGH_NUMBERS + index;
    }
}

int number_of(Step step) {
    return slots[step.target % SLOTS];
}

const File *file_at(int fd) {
    return open_files[fd];
}

/// Any call may open a descriptor, but none gets as far as the high numbers.
bool may_be_someone_elses(int fd) {
    return open_files[fd] == NULL && fd < HIGH_NUMBERS;
}

uint32_t readiness_of(int fd) {
    struct pollfd question = {fd, POLLIN | POLLOUT | POLLRDHUP, 0};
    REQUIRE(__real_poll(&question, 1, 0) >= 0 && (question.revents & POLLNVAL) == 0);
    // The kqueue double's poll() omits POLLERR for a socket, as the BSDs do, so Linux is asked too.
    struct pollfd error_query = {fd, 0, 0};
    REQUIRE(__real_syscall(SYS_ppoll, &error_query, 1, &(struct timespec){0}, NULL, 0) >= 0);
    question.revents = (short)(question.revents | (error_query.revents & POLLERR));
    return (question.revents & POLLIN ? PHP_POLL_READ : 0) |
           (question.revents & POLLOUT ? PHP_POLL_WRITE : 0) |
           (question.revents & POLLERR ? PHP_POLL_ERROR : 0) |
           (question.revents & POLLHUP ? PHP_POLL_HUP : 0) |
           (question.revents & POLLRDHUP ? PHP_POLL_RDHUP : 0);
}

/// After something was done to the file. `renewed` are events that have happened once more.
static void look_at(int fd, uint32_t renewed) {
    File *file = open_files[fd];
    const uint32_t before = file->ready & ~renewed;
    file->ready = readiness_of(fd);
    TRACE("  %d is ready for %#x\n", fd, file->ready);
    EACH_CONTEXT (context) {
        EACH_WATCHER (watcher, context) {
            if (watcher->fd >= 0 && open_files[watcher->fd] == file) {
                const uint32_t events = file->ready & (watcher->events | UNASKED);
                watcher->edges_due = (watcher->edges_due | ~before) & events;
                watcher->edge_is_possible = true;
            }
        }
    }
}

void look_at_all_files(void) {
    EACH (int, fd, slots, SLOTS) {
        if (open_files[*fd] != NULL) {
            look_at(*fd, 0);
        }
    }
}

static void close_peer(File *file) {
    if (file->peer >= 0) {
        __real_close(file->peer);
        file->peer = -1;
    }
}

bool close_file(Step step) {
    const int fd = number_of(step);
    File *file = open_files[fd];
    if (file == NULL) {
        return false;
    }
    prepare_handles_for_close(fd, step.choice & 1);
    TRACE("  close(%d)\n", fd);
    REQUIRE(__real_close(fd) == 0);
    open_files[fd] = NULL;
    if (--file->numbers == 0) {
        close_peer(file);
    }
    EACH_CONTEXT (context) {
        EACH_WATCHER (watcher, context) {
            watcher->is_stale |= watcher->fd == fd;
        }
    }
    return true;
}

void close_all_files(void) {
    for (int index = 0; index < SLOTS; ++index) {
        close_file((Step){.target = index});
    }
}

static void put_in_slot(Step step, int fd, File *file) {
    REQUIRE(fd >= 0 && fd < NUMBERS);
    EACH (int, other, slots, SLOTS) {
        *other = *other == fd ? number_of(step) : *other;
    }
    slots[step.target % SLOTS] = fd;
    open_files[fd] = file;
    ++file->numbers;
}

bool open_file(Step step) {
    close_file(step);
    File *file = files;
    while (file->numbers != 0) {
        ++file;
    }
    int ends[2] = {-1, -1};
    // What kqueue says of a regular file differs from system to system.
    const bool is_regular = step.amount % 16 == 15 && model.backend != PHP_POLL_BACKEND_KQUEUE;
    if (is_regular) {
        ends[0] = open("/proc/self/exe", O_RDONLY);
    } else {
        REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    }
    *file = (File){.peer = ends[1], .is_regular = is_regular, .ready = readiness_of(ends[0])};
    TRACE("  opened %d, with the peer %d\n", ends[0], ends[1]);
    put_in_slot(step, ends[0], file);
    return true;
}

/// To the lowest number, or back to the slot's own if that is free.
bool duplicate_file(Step step) {
    const int original = slots[step.amount % SLOTS];
    if (open_files[original] == NULL || original == number_of(step)) {
        return false;
    }
    close_file(step);
    const int lowest = step.choice & 6 ? number_of(step) % 512 : step.choice & 8 ? HIGH_NUMBERS : 0;
    const int copy = fcntl(original, F_DUPFD, lowest);
    TRACE("  dup(%d) is %d\n", original, copy);
    put_in_slot(step, copy, open_files[original]);
    return true;
}

static File *connected_socket(Step step) {
    File *file = open_files[number_of(step)];
    return file != NULL && file->peer >= 0 ? file : NULL;
}

bool send_byte(Step step) {
    const File *file = connected_socket(step);
    if (file == NULL || send(file->peer, "x", 1, MSG_NOSIGNAL) != 1) {
        return false;
    }
    look_at(number_of(step), PHP_POLL_READ);
    return true;
}

static char io_buffer[1 << 16];

static void empty(int fd) {
    while (read(fd, io_buffer, sizeof io_buffer) == sizeof io_buffer) {
    }
}

bool drain_file(Step step) {
    const File *file = open_files[number_of(step)];
    if (file == NULL || file->is_regular || (file->ready & PHP_POLL_READ) == 0) {
        return false;
    }
    empty(number_of(step));
    look_at(number_of(step), 0);
    return true;
}

/// Makes a writable socket full, and a full one writable.
bool fill_file(Step step) {
    const File *file = connected_socket(step);
    if (file == NULL) {
        return false;
    }
    if (file->ready & PHP_POLL_WRITE) {
        const int smallest = 1;
        setsockopt(number_of(step), SOL_SOCKET, SO_SNDBUF, &smallest, sizeof smallest);
        send(number_of(step), io_buffer, sizeof io_buffer, MSG_NOSIGNAL);
    } else {
        empty(file->peer);
    }
    look_at(number_of(step), 0);
    return true;
}

bool hang_up(Step step) {
    File *file = connected_socket(step);
    if (file == NULL) {
        return false;
    }
    if (step.choice & 1) {
        shutdown(file->peer, SHUT_WR);
    } else {
        close_peer(file);
    }
    look_at(number_of(step), 0);
    return true;
}
