package import MoveJoinModels
import WireFormat

extension ActivityAccess {
  /// The activity as a reply to this person holds it. The caller has asked whether they may see it.
  package func message(in language: Language) -> Activity {
    var message = Activity()
    record.addChoices(to: &message)
    message.activityID = record.id
    message.version = record.version
    message.creatorName = record.organiserName
    message.cityName = language.name(ofCity: record.cityName)
    message.timeZone = record.zoneName
    message.participantsCount = record.placesTaken
    message.waitingCount = record.waitingCount
    addOffsets(to: &message)
    if let standing { add(standing, to: &message) }
    return message
  }

  private func add(_ standing: Standing, to message: inout Activity) {
    message.myPermissions = permissions
    if allows(.manageInvites) { message.inviteCode = record.inviteCode ?? "" }
    message.myPlace = standing.place.map { place in
      ActivityParticipant(
        activityParticipantID: place.id,
        activityID: record.id,
        participantUserID: standing.userID,
        displayName: place.displayName,
        joinedAt: Timestamp(place.joinedAt),
        guests: place.guests,
        waitlistPosition: place.waitlistPosition)
    }
  }

  private func addOffsets(to message: inout Activity) {
    let zone = record.zone
    let usual = zone.offsetSeconds(at: record.closesAt)
    func unusual(at time: Instant?) -> Int32? {
      guard let time else { return nil }
      let offset = zone.offsetSeconds(at: time)
      return offset == usual ? nil : offset
    }
    message.utcOffsetSeconds = usual
    message.endUtcOffsetSeconds = unusual(at: record.endsAt)
    message.decisionUtcOffsetSeconds = unusual(at: record.quorum?.decideAt)
  }
}

extension ActivityRecord {
  /// What the organiser chose, without the invite code. A series stores its next occurrence in this form.
  package var template: Activity {
    var message = Activity()
    addChoices(to: &message)
    return message
  }

  /// It fills a message in place, since a page would spend more on copying its messages than on making them.
  fileprivate func addChoices(to message: inout Activity) {
    message.activityTypeID = sportID
    message.creatorID = organiserID ?? 0
    message.title = title
    message.cityID = cityID
    message.description = description
    message.createdAt = Timestamp(createdAt)
    message.capacity = capacity
    message.closesAt = Timestamp(closesAt)
    message.venue = venue
    message.location = location
    message.status = status
    message.skillLevel = skillLevel
    message.maxGuests = maxGuests
    message.seriesID = seriesID ?? 0
    message.inviteOnly = inviteCode != nil
    message.recurrence = recurrence
    if let endsAt {
      message.startsAt = message.closesAt
      message.endsAt = Timestamp(endsAt)
    }
    if let quorum {
      message.minParticipants = quorum.minimum
      message.decideAt = Timestamp(quorum.decideAt)
    }
  }

  /// `inviteCode` is the series', which is used if the template is invite-only.
  package init(template: Activity, inviteCode: String) {
    self.init(
      organiserID: template.creatorID, cityID: template.cityID,
      createdAt: (template.createdAt ?? Timestamp()).instant)
    sportID = template.activityTypeID
    title = template.title
    description = template.description
    capacity = template.capacity
    closesAt = (template.closesAt ?? Timestamp()).instant
    endsAt = template.endsAt?.instant
    venue = template.venue
    location = template.location
    status = template.status
    skillLevel = template.skillLevel
    maxGuests = template.maxGuests
    quorum = template.decideAt.map { Quorum(minimum: template.minParticipants, decideAt: $0.instant) }
    seriesID = template.seriesID
    self.inviteCode = template.inviteOnly ? inviteCode : nil
    recurrence = template.recurrence
  }
}
