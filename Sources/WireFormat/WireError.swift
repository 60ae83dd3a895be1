/// Why a message could not be decoded, or written as JSON. It never quotes the input, so it is safe to log.
public struct WireError: Error, Sendable, CustomStringConvertible {
  // One pointer wide, so that the calls that might throw it return in registers.
  private final class Details: Sendable {
    let cause: String
    let field: String
    let offset: Int

    init(cause: String, field: String, offset: Int) {
      self.cause = cause
      self.field = field
      self.offset = offset
    }
  }

  private static let overBudgetCause: StaticString = "too many elements"

  private let details: Details

  /// The path to the field, in the schema's names: "activities[3].title". Empty outside any known field.
  public var field: String { details.field }

  /// Where the fault is, in bytes from the start of the input (of the output, when writing JSON).
  public var offset: Int { details.offset }

  /// Whether the input was sound as far as it was read, but would take more memory than was allowed.
  package var isOverBudget: Bool { details.cause == Self.overBudgetCause.description }

  public var description: String {
    field.isEmpty ? "\(details.cause) at byte \(offset)" : "\(details.cause) in \(field) at byte \(offset)"
  }

  @usableFromInline @inline(never)
  init(_ cause: StaticString, at offset: Int) {
    details = Details(cause: cause.description, field: "", offset: offset)
  }

  @usableFromInline @inline(never)
  static func overBudget(at offset: Int) -> WireError { WireError(overBudgetCause, at: offset) }

  private init(_ details: Details) { self.details = details }

  /// The same error, seen from the message that has the field `name`.
  @usableFromInline @inline(never)
  func inside(_ name: String?) -> WireError {
    guard let name else { return self }
    let separator = field.isEmpty || field.hasPrefix("[") ? "" : "."
    return WireError(Details(cause: details.cause, field: name + separator + field, offset: offset))
  }

  /// The same error, seen from the list that has the element `index`.
  @usableFromInline @inline(never)
  func inside(index: Int) -> WireError { inside("[\(index)]") }
}

/// How deep messages, groups and JSON values may nest. Google's libraries stop at the same depth.
@inlinable var nestingLimit: Int { 100 }
