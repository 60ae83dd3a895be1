import Foundation

/// The words and phrases that the operator does not allow. They match whole words, as searches fold them, so
/// that a harmless word is not refused for what it contains.
package struct WordFilter: Sendable {
  private struct Entry {
    let words: [String]
    /// Its last word also matches longer ones.
    let isStem: Bool

    func begins(_ text: ArraySlice<String>) -> Bool {
      text.count >= words.count
        && zip(words.indices, text).allSatisfy { index, word in
          isStem && index == words.count - 1
            ? word.utf8.starts(with: words[index].utf8) : word == words[index]
        }
    }
  }

  /// By first word, so that a long list costs no more than a short one.
  private var entries: [String: [Entry]] = [:]
  /// The lengths, in scalars, of the stems that are one word.
  private var stemLengths: Set<Int> = []

  /// Allows everything.
  package init() {}

  /// One entry a line. `#` begins a comment line, and `*` at the end stands for any ending.
  package init(list: String) throws(BadSetting) {
    for (index, line) in list.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
      .enumerated()
    {
      let text = line.trimmingCharacters(in: .whitespaces.union(["\u{FEFF}"]))
      if text.isEmpty || text.hasPrefix("#") { continue }
      let entry = Entry(words: text.searchWords, isStem: text.hasSuffix("*"))
      guard let first = entry.words.first, !text.dropLast().contains("*"), !text.utf8.contains(0) else {
        throw BadSetting("line \(index + 1) must be a word or a phrase, with * only at its end")
      }
      entries[first, default: []].append(entry)
      if entry.isStem, entry.words.count == 1 { stemLengths.insert(first.unicodeScalars.count) }
    }
  }

  package init(file path: String) throws(BadSetting) {
    guard let contents = FileManager.default.contents(atPath: path) else {
      throw BadSetting("the word filter \(path) cannot be read")
    }
    guard let list = String(validating: contents, as: UTF8.self), !contents.contains(0) else {
      throw BadSetting("the word filter \(path) is not UTF-8. Save it in that encoding")
    }
    do {
      try self.init(list: list)
    } catch {
      throw BadSetting("in the word filter \(path), \(error)")
    }
  }

  /// Takes texts that have passed `checked`, by the names of their fields.
  package func check(_ fields: KeyValuePairs<String, String>) throws(Failure) {
    guard !entries.isEmpty else { return }
    for (field, text) in fields where !allows(text.searchWords) {
      throw Failure(
        .invalidArgument, "WORD_NOT_ALLOWED", "\(field) has a word that this server does not allow.",
        field: field)
    }
  }

  private func allows(_ words: [String]) -> Bool {
    words.indices.allSatisfy { index in
      let keys = [words[index]] + stemLengths.map { String(words[index].unicodeScalars.prefix($0)) }
      return !keys.contains { entries[$0]?.contains { $0.begins(words[index...]) } == true }
    }
  }
}
