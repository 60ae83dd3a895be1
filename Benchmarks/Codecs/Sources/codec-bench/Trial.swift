import Foundation

struct Trial {
  let seconds: Double
  let files: [URL]

  func run<Bytes: DataProtocol, Value>(
    load: (Data) -> Bytes, decode: (Bytes) throws -> Value, encode: (Value) throws -> Bytes
  ) throws {
    let inputs = try files.map { load(try Data(contentsOf: $0)) }
    let values = try inputs.map(decode)
    for (file, value) in zip(files, values) {
      try Data(encode(value)).write(to: file.appendingPathExtension("out"))
    }
    print(try time(values, encode), try time(inputs, decode))
  }

  func once<Value>(decode: ([UInt8]) -> Value) throws {
    let data = try Data(contentsOf: files[0])
    let input = Array(data)
    let (memory, start) = (try peakMemory(), cpuSeconds())
    keep(decode(input))
    print((cpuSeconds() - start) * 1e9, try peakMemory() - memory)
    keep((data, input))
  }

  /// From /proc, because getrusage would count the peak of the process that started this one.
  private func peakMemory() throws -> Int {
    let words = try String(contentsOfFile: "/proc/self/status", encoding: .utf8).split(
      whereSeparator: \.isWhitespace)
    return (words.drop { $0 != "VmHWM:" }.dropFirst().first.flatMap { Int($0) } ?? 0) * 1024
  }

  /// Freeing the result is part of the cost. The clock is read ever more rarely, so that it adds none.
  private func time<Input, Output>(_ inputs: [Input], _ work: (Input) throws -> Output) rethrows -> Double {
    var (calls, laps) = (0, 1)
    let start = cpuSeconds()
    repeat {
      for _ in 0..<laps {
        for input in inputs { keep(try work(input)) }
      }
      calls += laps * inputs.count
      laps += laps / 4 + 1
    } while cpuSeconds() - start < seconds
    return (cpuSeconds() - start) * 1e9 / Double(calls)
  }

  private func cpuSeconds() -> Double {
    var time = timespec()
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }
}

/// Hides from the optimiser that a result is unused.
@inline(never) @_optimize(none)
private func keep<Value>(_ value: Value) {}
