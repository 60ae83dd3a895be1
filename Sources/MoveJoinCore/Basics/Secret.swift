import CSodium

/// Random tokens, and their hashes.
package enum Secret {
  /// `bytes` random bytes, in base64 that is safe in a URL.
  package static func generate(bytes: Int = 32) -> String {
    var random = [UInt8](repeating: 0, count: bytes)
    randombytes_buf(&random, bytes)
    var text = [CChar](repeating: 0, count: bytes * 2 + 4)
    sodium_bin2base64(&text, text.count, random, bytes, sodium_base64_VARIANT_URLSAFE_NO_PADDING)
    return String(terminated: text)
  }

  /// Whether it could have come from `generate`. Anything else is kept from the database and from headers.
  package static func isWellFormed(_ token: String) -> Bool {
    token.wholeMatch(of: /[A-Za-z0-9_-]{1,64}/.matchingSemantics(.unicodeScalar)) != nil
  }

  package static func inviteCode() -> String { generate(bytes: 15) }

  /// BLAKE2b. A token is random, so a fast hash is enough.
  package static func digest(of bytes: [UInt8]) -> [UInt8] {
    var digest = [UInt8](repeating: 0, count: 32)
    crypto_generichash(&digest, digest.count, bytes, UInt64(bytes.count), nil, 0)
    return digest
  }

  /// Takes the same time wherever the two differ.
  package static func matches(_ guess: String, _ secret: String) -> Bool {
    guess.utf8.count == secret.utf8.count && sodium_memcmp(guess, secret, secret.utf8.count) == 0
  }
}

extension String {
  package init(terminated characters: [CChar]) {
    self.init(decoding: characters.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
  }
}
