import EventLoop
import Glibc

/// Where a child finds the folder that it was handed. It needs no right to the folders above it.
let handedFolder = "/proc/self/fd/9"

/// Starts a program in a process group of its own, out of reach of the terminal's Ctrl-C.
func spawn(_ command: [String], output: Int32, handing folder: Int32? = nil) throws(SystemError) -> pid_t {
  var actions = posix_spawn_file_actions_t()
  posix_spawn_file_actions_init(&actions)
  defer { posix_spawn_file_actions_destroy(&actions) }
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO)
  if let folder { posix_spawn_file_actions_adddup2(&actions, folder, 9) }

  var attributes = posix_spawnattr_t()
  posix_spawnattr_init(&attributes)
  defer { posix_spawnattr_destroy(&attributes) }
  var (none, all) = (sigset_t(), sigset_t())
  sigemptyset(&none)
  sigfillset(&all)
  posix_spawnattr_setsigmask(&attributes, &none)
  posix_spawnattr_setsigdefault(&attributes, &all)
  posix_spawnattr_setflags(
    &attributes, Int16(POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))

  let arguments = (["/usr/bin/env", "--chdir=/"] + command).map { strdup($0) } + [nil]
  let environment = [strdup("PATH=/usr/sbin:/usr/bin:/sbin:/bin"), strdup("LC_ALL=C"), nil]
  defer { for text in arguments + environment { free(text) } }
  var process: pid_t = 0
  let status = posix_spawn(&process, "/usr/bin/env", &actions, &attributes, arguments, environment)
  guard status == 0 else { throw SystemError("start \(command.joined(separator: " "))", code: status) }
  return process
}

/// Blocks until the process ends. Zero means success.
func exitStatus(of process: pid_t) -> Int32 {
  var status: Int32 = -1
  while waitpid(process, &status, 0) < 0, errno == EINTR {}
  return status
}
