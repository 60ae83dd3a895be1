import MoveJoinModels

/// Every sentence of every mail.
struct Wording {
  typealias Text = (subject: String, body: String)

  let language: Language

  func verify(_ link: String) -> Text {
    pick(
      en: (
        "Confirm your address",
        """
        Open this link to confirm the address of your MoveJoin account:

        \(link)

        It works once, for 3 days. If you did not ask for it, ignore this mail.
        """
      ),
      uk: (
        "Підтвердьте свою адресу",
        """
        Відкрийте це посилання, щоб підтвердити адресу свого облікового запису MoveJoin:

        \(link)

        Воно одноразове й діє 3 дні. Якщо ви його не просили, не зважайте на цей лист.
        """
      ))
  }

  func reset(_ link: String) -> Text {
    pick(
      en: (
        "Set a new password",
        """
        Open this link to set a new password for your MoveJoin account:

        \(link)

        It works once, for an hour. If you did not ask for it, ignore this mail:
        your password stays as it is.
        """
      ),
      uk: (
        "Встановіть новий пароль",
        """
        Відкрийте це посилання, щоб встановити новий пароль для облікового запису MoveJoin:

        \(link)

        Воно одноразове й діє годину. Якщо ви його не просили, не зважайте на цей лист:
        ваш пароль не зміниться.
        """
      ))
  }

  var addressChanged: Text {
    pick(
      en: (
        "Your address was changed",
        """
        Your MoveJoin account now has another address, and no more mail will come to this one.

        If you did not do this, write to the site's operator at once.
        """
      ),
      uk: (
        "Вашу адресу змінено",
        """
        Ваш обліковий запис MoveJoin тепер має іншу адресу, і на цю листи більше не надходитимуть.

        Якщо це зробили не ви, негайно напишіть адміністрації сайту.
        """
      ))
  }

  /// For the operator, whose commands speak English.
  static let report: Text = (
    "A report is waiting", "Someone has made a report. To read it, run:\n\nmovejoin admin reports"
  )

  func notice(_ kind: NoticeKind) -> Text {
    switch kind {
    case .promoted:
      pick(
        en: ("You have a place", "A place came free, and it is yours. If you cannot come, please leave."),
        uk: (
          "Ви маєте місце", "Місце звільнилося, і тепер воно ваше. Якщо не зможете прийти, звільніть його."
        ))
    case .cancelled:
      pick(en: ("Cancelled", "This will not take place:"), uk: ("Скасовано", "Це не відбудеться:"))
    case .quorumReached:
      pick(
        en: ("It is on", "Enough people have joined, so this will take place:"),
        uk: ("Відбудеться", "Учасників достатньо, тож це відбудеться:"))
    case .reminder:
      pick(
        en: ("Reminder", "This starts soon. If you cannot come, please leave, so that someone else can."),
        uk: ("Нагадування", "Незабаром початок. Якщо не зможете прийти, звільніть місце для інших."))
    case .removed:
      pick(
        en: ("You were removed", "The organiser took you off the list for:"),
        uk: ("Вас вилучено", "Організатор вилучив вас зі списку учасників:"))
    case .commented:
      pick(
        en: ("New comment", "There is a new comment on:"), uk: ("Новий коментар", "З’явився новий коментар:"))
    default:
      pick(
        en: ("Changed", "The time or the place has changed. It is now:"),
        uk: ("Зміни", "Змінився час або місце. Тепер так:"))
    }
  }

  func footer(_ link: String) -> String {
    "-- \nMoveJoin\n" + pick(en: "To stop these mails:", uk: "Щоб відмовитися від цих листів:") + "\n\(link)"
  }

  func more(_ count: Int) -> String { pick(en: "And \(count) more.", uk: "І ще \(count).") }
  func title(_ title: String) -> String { title.isEmpty ? pick(en: "An activity", uk: "Подія") : title }
  func name(_ name: String) -> String { name.isEmpty ? pick(en: "A participant", uk: "Учасник") : name }
  var timeToBeAgreed: String { pick(en: "Time to be agreed", uk: "Час буде узгоджено") }

  private func pick<Value>(en english: Value, uk ukrainian: Value) -> Value {
    switch language {
    case .english: english
    case .ukrainian: ukrainian
    }
  }
}
