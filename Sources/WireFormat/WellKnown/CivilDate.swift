/// A day of the Gregorian calendar, in the years 1 to 9999.
///
/// The arithmetic counts from 1 March of the year 0, which puts each leap day at the end of its year.
struct CivilDate {
  var year: Int
  var month: Int
  var day: Int

  private static var daysBefore1970: Int { 719_468 }

  static func days(inMonth month: Int, of year: Int) -> Int {
    guard month == 2 else { return 30 + (month + month / 8) % 2 }
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
  }

  var daysSince1970: Int {
    let (years, months) = month > 2 ? (year, month - 3) : (year - 1, month + 9)
    let leapDays = years / 4 - years / 100 + years / 400
    return years * 365 + leapDays + (153 * months + 2) / 5 + day - 1 - Self.daysBefore1970
  }
}

extension CivilDate {
  init(daysSince1970: Int) {
    // In quarter days, a century and a year have whole average lengths.
    let quarters = 4 * UInt32(daysSince1970 + Self.daysBefore1970) + 3
    let (centuries, inCentury) = (quarters / 146_097, quarters % 146_097 | 3)
    let (years, inYear) = (Int(centuries * 100 + inCentury / 1461), inCentury % 1461 / 4)
    let months = (5 * inYear + 2) / 153
    day = Int(inYear - (153 * months + 2) / 5 + 1)
    (year, month) = months < 10 ? (years, Int(months) + 3) : (years + 1, Int(months) - 9)
  }
}
