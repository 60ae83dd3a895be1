import Synchronization

/// A number of bytes that all loops take from and give back to.
final class MemoryBudget: Sendable {
  private let total: Int
  private let free: Atomic<Int>

  init(bytes: Int) {
    total = bytes
    free = Atomic(bytes)
  }

  func hasFree(quarters: Int) -> Bool { free.load(ordering: .relaxed) >= total / 4 * quarters }

  /// Takes nothing, and returns false, if less than that many quarters of the budget would be left.
  func take(_ bytes: Int, leavingQuarters quarters: Int) -> Bool {
    if free.subtract(bytes, ordering: .relaxed).newValue >= total / 4 * quarters { return true }
    giveBack(bytes)
    return false
  }

  func giveBack(_ bytes: Int) {
    if bytes > 0 { free.add(bytes, ordering: .relaxed) }
  }
}
