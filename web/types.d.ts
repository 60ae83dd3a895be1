// The API's messages as JSON holds them: 64-bit numbers and times are strings, and a default value is left out.

interface Point {
  latitude?: number;
  longitude?: number;
}
interface City {
  cityId: number;
  cityName: string;
  countryCode: string;
  timeZone: string;
  location: Point;
  region?: string;
}
interface Sport {
  activityTypeId: number;
  activityTypeName: string;
  code: string;
}
interface ServerInfo {
  contactEmail?: string;
  minPasswordLength: number;
  tileUrl?: string;
  tileAttribution?: string;
}
interface User {
  userId: string;
  email: string;
  language: string;
  cityId?: number;
  name?: string;
  surname?: string;
  emailVerified?: boolean;
  noticeMailOff?: boolean;
}
type SkillLevel = "SKILL_LEVEL_BEGINNER" | "SKILL_LEVEL_INTERMEDIATE" | "SKILL_LEVEL_ADVANCED";
interface Recurrence {
  intervalWeeks?: number;
  weekdays?: number[];
  count?: number;
}
interface Activity {
  activityId: string;
  activityTypeId: number;
  cityId: number;
  cityName: string;
  timeZone: string;
  capacity: number;
  closesAt: string;
  version: string;
  status: "ACTIVITY_STATUS_SCHEDULED" | "ACTIVITY_STATUS_CANCELLED" | "ACTIVITY_STATUS_AWAITING_QUORUM";
  creatorId?: string;
  creatorName?: string;
  title?: string;
  description?: string;
  venue?: string;
  location?: Point;
  startsAt?: string;
  endsAt?: string;
  participantsCount?: number;
  waitingCount?: number;
  maxGuests?: number;
  skillLevel?: SkillLevel;
  minParticipants?: number;
  decideAt?: string;
  seriesId?: string;
  recurrence?: Recurrence;
  inviteOnly?: boolean;
  inviteCode?: string;
  myPlace?: Participant;
}
interface Participant {
  participantUserId: string;
  displayName?: string;
  guests?: number;
  waitlistPosition?: number;
}
interface ActivityComment {
  commentId: string;
  authorId: string;
  authorName?: string;
  text: string;
  createdAt: string;
}
interface Notice {
  noticeId: string;
  activityId: string;
  createdAt: string;
  timeZone: string;
  kind: `NOTICE_KIND_${"PROMOTED" | "CHANGED" | "CANCELLED" | "QUORUM_REACHED" | "REMINDER" | "REMOVED" | "COMMENTED"}`;
  read?: boolean;
  activityTitle?: string;
  startsAt?: string;
}
interface Block {
  userId: string;
  displayName?: string;
}
interface ActivityCount {
  month: string;
  activityTypeId: number;
  count: number;
}
type Paged<Field extends string, Item> = { [Key in Field]?: Item[] } & { nextPageToken?: string };

/** The reply of each method that the app calls. */
interface Replies {
  "AccountService/ChangeEmail": unknown;
  "AccountService/ChangePassword": { user: User };
  "AccountService/DeleteAccount": unknown;
  "AccountService/ExportAccount": unknown;
  "AccountService/GetCalendarFeed": { url: string };
  "AccountService/GetProfile": User;
  "AccountService/ReplaceCalendarFeed": { url: string };
  "AccountService/RequestPasswordReset": unknown;
  "AccountService/ResetPassword": { user: User };
  "AccountService/SendVerification": unknown;
  "AccountService/SignIn": { user: User };
  "AccountService/SignOut": unknown;
  "AccountService/SignUp": { user: User };
  "AccountService/UpdateProfile": User;
  "AccountService/VerifyEmail": { email: string };
  "ActivityService/CancelActivity": Activity;
  "ActivityService/CountMyActivities": { counts?: ActivityCount[] };
  "ActivityService/CreateActivity": Activity;
  "ActivityService/GetActivity": Activity;
  "ActivityService/ListMyActivities": Paged<"activities", Activity>;
  "ActivityService/ReplaceInviteCode": Activity;
  "ActivityService/SearchActivities": Paged<"activities", Activity>;
  "ActivityService/UpdateActivity": Activity;
  "CatalogService/GetServerInfo": ServerInfo;
  "CatalogService/ListActivityTypes": { activityTypes?: Sport[] };
  "CatalogService/ListCities": Paged<"cities", City>;
  "CommentService/DeleteComment": unknown;
  "CommentService/ListComments": Paged<"comments", ActivityComment>;
  "CommentService/PostComment": ActivityComment;
  "NoticeService/ListNotices": Paged<"notices", Notice> & { unreadCount?: number };
  "NoticeService/MarkNoticesRead": { unreadCount?: number };
  "NoticeService/SetNoticeMail": User;
  "NoticeService/Unsubscribe": unknown;
  "RosterService/JoinActivity": { activity: Activity };
  "RosterService/LeaveActivity": Activity;
  "RosterService/ListParticipants": Paged<"activityParticipants", Participant>;
  "RosterService/RemoveParticipant": Activity;
  "SafetyService/BlockUser": Block;
  "SafetyService/CreateReport": unknown;
  "SafetyService/ListBlocks": Paged<"blocks", Block>;
  "SafetyService/UnblockUser": unknown;
}

// The app's own.

type Phrase = keyof typeof import("./text/en.js").default;
/** What an element can hold. Anything that is not a node or text is left out. */
type Child = Node | string | false | 0 | null | undefined | Child[];
/** One stay on a screen. `signal` aborts when it ends. */
interface Visit {
  id: string;
  query: URLSearchParams;
  signal: AbortSignal;
}
/** `ready` settles once the screen has its full height. */
interface View {
  title: string;
  content: Child;
  ready?: Promise<unknown>;
}
/** What the parts of the activity page share. */
interface ActivityPage {
  activity: Activity;
  /** Names the activity in a request, with the invite code that opened it. */
  key: { activityId: string; inviteCode: string };
  /** Shows a newer state of the activity. */
  update(activity: Activity): void;
}
