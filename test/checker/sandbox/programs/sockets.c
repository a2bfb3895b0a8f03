#include "probe.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

struct address {
  union {
    struct sockaddr any;
    struct sockaddr_in internet;
    struct sockaddr_un local;
  };
  socklen_t length;
};

static struct address loopback(int port) {
  return (struct address){.internet = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}},
                          .length = sizeof(struct sockaddr_in)};
}

static struct address local(const char *folder, const char *name) {
  struct address address = {.local = {AF_UNIX}, .length = sizeof(struct sockaddr_un)};
  snprintf(address.local.sun_path, sizeof address.local.sun_path, "%s/%s", folder, name);
  if (strcmp(name, "abstract") == 0) address.local.sun_path[0] = '\0';
  return address;
}

static bool listen_at(struct address address, int type) {
  int end = socket(address.any.sa_family, type, 0);
  if (bind(end, &address.any, address.length) < 0 || (type == SOCK_STREAM && listen(end, 64) < 0))
    return false;
  if (address.any.sa_family != AF_INET) return true;
  return getsockname(end, &address.any, &address.length) == 0 &&
         printf("%d ", ntohs(address.internet.sin_port));
}

bool listen_in(const char *folder) {
  return listen_at(loopback(0), SOCK_STREAM) && listen_at(loopback(0), SOCK_DGRAM) &&
         listen_at(local(folder, "stream"), SOCK_STREAM) &&
         listen_at(local(folder, "abstract"), SOCK_STREAM) &&
         listen_at(local(folder, "datagram"), SOCK_DGRAM);
}

static bool send_to(struct address address, int type) {
  int end = socket(address.any.sa_family, type | SOCK_CLOEXEC, 0);
  return connect(end, &address.any, address.length) == 0 && write(end, "x", 1) == 1;
}

static bool tcp(void) { return send_to(loopback(atoi(first)), SOCK_STREAM); }
static bool udp(void) { return send_to(loopback(atoi(first)), SOCK_DGRAM); }
static bool unix_stream(void) { return send_to(local(first, second), SOCK_STREAM); }

/* One end of a pair, which tools may make, can be addressed to any datagram socket. */
static bool readdress_pair(void) {
  int ends[2];
  struct address to = local(first, "datagram");
  struct msghdr message = {.msg_name = &to.any, .msg_namelen = to.length};
  return socketpair(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0, ends) == 0 &&
         (sendto(ends[0], "x", 1, 0, &to.any, to.length) == 1 || sendmsg(ends[0], &message, 0) == 0 ||
          connect(ends[0], &to.any, to.length) == 0);
}

static bool pair(void) {
  int ends[2];
  return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && send(ends[0], "x", 1, 0) == 1;
}

const struct action SOCKET_ACTIONS[] = {
    {"tcp", tcp},   {"udp", udp}, {"unix", unix_stream}, {"readdress-pair", readdress_pair},
    {"pair", pair}, {0},
};
