import MoveJoinCore

/// What sample activities say.
struct DemoPhrases {
  struct Sample {
    let sport: Int32
    let title, description, venue, words: String
  }

  private struct Phrase {
    let text, words: String

    init(_ text: String) {
      self.text = text
      words = SearchText.indexed(text)
    }
  }

  private typealias Phrases = [(english: Phrase, ukrainian: Phrase)]

  static let names = [
    "Anna", "Taras", "Maria", "Omar", "Yuki", "Olena", "Lucas", "Amara", "Danylo", "Sofia", "Noah",
  ]
  static let surnames = [
    "Koval", "Silva", "Bondar", "Tanaka", "Melnyk", "Okafor", "Rossi", "Weber", "Haddad",
  ]

  let sports: [Int32]
  private let sportNames: Phrases
  private let occasions = phrases([
    "with friends": "з друзями", "for fun": "для задоволення", "with neighbours": "із сусідами",
    "club meetup": "у клубі", "practice": "з тренером", "taster session": "на пробу",
    "challenge": "на результат",
  ])
  private let descriptions = phrases([
    "A relaxed group, and new faces are always welcome. Bring water.":
      "Дружня компанія, новачкам завжди раді. Візьміть воду.",
    "We warm up for ten minutes and then begin, so please be on time.":
      "Десять хвилин розминки, і починаємо. Не запізнюйтеся.",
    "We have spare equipment. The cost of the venue is shared.":
      "Є запасний інвентар. Оренду ділимо порівну.",
    "A steady pace, with coffee nearby afterwards.": "Спокійний темп, а потім кава поруч.",
    "Meet at the main entrance. We go ahead in any weather.":
      "Збір біля головного входу. За будь-якої погоди.",
  ])
  private let venues = phrases([
    "Central park": "Центральний парк", "University sports hall": "Спортзал університету",
    "Riverside grounds": "Майданчик на набережній", "City stadium": "Міський стадіон",
    "Community centre": "Громадський центр", "School gym": "Шкільний спортзал",
  ])

  init(sports: [(id: Int32, english: String, ukrainian: String)]) {
    self.sports = sports.map(\.id)
    sportNames = sports.map { (Phrase($0.english), Phrase($0.ukrainian)) }
  }

  /// The same number always gives the same sample.
  func sample(_ number: Int, inUkrainian: Bool) -> Sample {
    var dice = UInt64(number + 1) &* 0x9E37_79B9_7F4A_7C15
    func roll(_ sides: Int) -> Int {
      dice = (dice ^ dice >> 29) &* 0xBF58_476D_1CE4_E5B9
      return Int(dice >> 33) % sides
    }
    func pick(_ phrases: Phrases, _ index: Int? = nil) -> Phrase {
      let pair = phrases[index ?? roll(phrases.count)]
      return inUkrainian ? pair.ukrainian : pair.english
    }
    // The first sports are the most played.
    let sport = min(roll(sports.count), roll(sports.count))
    let name = pick(sportNames, sport)
    let occasion = pick(occasions)
    let description = pick(descriptions)
    let venue = pick(venues)
    return Sample(
      sport: sports[sport], title: "\(name.text) \(occasion.text)", description: description.text,
      venue: venue.text,
      words: name.words + occasion.words + description.words + venue.words)
  }

  private static func phrases(_ pairs: KeyValuePairs<String, String>) -> Phrases {
    pairs.map { (Phrase($0), Phrase($1)) }
  }
}
