// The counterpart of codec-bench for Google's C++ library, with the same arguments and output.
// CODEC is "heap", or "arena" to decode into a new arena each time.
#include <google/protobuf/arena.h>

#include <ctime>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "movejoin/v1/activity.pb.h"
#include "movejoin/v1/activity_type.pb.h"
#include "movejoin/v1/city.pb.h"
#include "movejoin/v1/user.pb.h"

static double CpuSeconds() {
  timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

template <class Input, class Work>
static double Time(double seconds, const std::vector<Input>& inputs, Work work) {
  size_t calls = 0, laps = 1;
  const double start = CpuSeconds();
  do {
    for (size_t lap = 0; lap < laps; lap++)
      for (const Input& input : inputs)
        if (!work(input)) std::exit(1);
    calls += laps * inputs.size();
    laps += laps / 4 + 1;
  } while (CpuSeconds() - start < seconds);
  return (CpuSeconds() - start) * 1e9 / calls;
}

template <class Message>
static void Run(bool arena, double seconds, const std::vector<std::string>& files) {
  std::vector<std::string> inputs;
  std::vector<Message> values(files.size());
  for (size_t index = 0; index < files.size(); index++) {
    std::ifstream file(files[index], std::ios::binary);
    inputs.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
    if (!values[index].ParseFromString(inputs[index])) std::exit(1);
    std::ofstream(files[index] + ".out", std::ios::binary) << values[index].SerializeAsString();
  }
  const double encode = Time(seconds, values, [](const Message& value) { return !value.SerializeAsString().empty(); });
  const double decode = Time(seconds, inputs, [arena](const std::string& input) {
    if (!arena) return Message().ParseFromString(input);
    google::protobuf::Arena memory;
    return google::protobuf::Arena::CreateMessage<Message>(&memory)->ParseFromString(input);
  });
  std::cout << encode << " " << decode << "\n";
}

int main(int argc, char** argv) {
  using namespace movejoin::v1;
  const std::map<std::string, decltype(&Run<City>)> runs = {
      {"City", Run<City>},
      {"Cities", Run<Cities>},
      {"User", Run<User>},
      {"Users", Run<Users>},
      {"ActivityType", Run<ActivityType>},
      {"ActivityTypes", Run<ActivityTypes>},
      {"Activity", Run<Activity>},
      {"Activities", Run<Activities>},
      {"ActivityParticipant", Run<ActivityParticipant>},
      {"ActivityParticipants", Run<ActivityParticipants>},
  };
  if (argc < 5) return 2;
  runs.at(argv[2])(argv[1] == std::string("arena"), std::stod(argv[3]), {argv + 4, argv + argc});
}
