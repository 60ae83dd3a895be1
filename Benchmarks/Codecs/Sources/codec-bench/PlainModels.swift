import Foundation

// What an app would declare to read the same JSON with Codable: only the fields that the samples have.
// 64-bit ids are strings in that JSON, and stay strings here.

struct PlainLocation: Codable {
  var latitude: Double
  var longitude: Double
}

struct PlainCity: Codable {
  var cityId: Int32
  var cityName: String
  var countryCode: String
  var timeZone: String
  var location: PlainLocation
}

struct PlainUser: Codable {
  var userId: String
  var cityId: Int32
  var name: String
  var surname: String
  var email: String
  var language: String
}

struct PlainActivityType: Codable {
  var activityTypeId: Int32
  var activityTypeName: String
  var code: String
}

struct PlainActivity: Codable {
  var activityId: String
  var activityTypeId: Int32
  var creatorId: String
  var title: String
  var cityId: Int32
  var description: String
  var participantsCount: Int32
  var createdAt: Date
  var capacity: Int32
  var startsAt: Date
  var location: PlainLocation
}

struct PlainParticipant: Codable {
  var activityParticipantId: String
  var activityId: String
  var participantUserId: String
  var displayName: String
  var joinedAt: Date
}
