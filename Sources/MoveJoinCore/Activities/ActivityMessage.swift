package import MoveJoinModels
import WireFormat

extension ActivityAccess {
  /// The activity as a reply to this person holds it. The caller has asked whether they may see it.
  package func message(in language: Language) -> Activity {
    var message = record.template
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
    let closing = Timestamp(closesAt)
    return Activity(
      activityTypeID: sportID,
      creatorID: organiserID ?? 0,
      title: title,
      cityID: cityID,
      description: description,
      createdAt: Timestamp(createdAt),
      capacity: capacity,
      startsAt: endsAt == nil ? nil : closing,
      endsAt: endsAt.map { Timestamp($0) },
      venue: venue,
      location: location,
      status: status,
      skillLevel: skillLevel,
      maxGuests: maxGuests,
      minParticipants: quorum?.minimum ?? 0,
      decideAt: quorum.map { Timestamp($0.decideAt) },
      seriesID: seriesID ?? 0,
      inviteOnly: inviteCode != nil,
      closesAt: closing,
      recurrence: recurrence)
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
