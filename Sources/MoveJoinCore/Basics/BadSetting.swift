/// An operator's setting cannot be used.
package struct BadSetting: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}
