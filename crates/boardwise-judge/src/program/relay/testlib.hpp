// Stands in for testlib.h in a validator, so that it can be run backwards. It chooses nothing: each
// value is asked for on descriptor 3, and comes on descriptor 4. `mod.rs` has the messages.
#pragma once

// Validators count on testlib to include these.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <fcntl.h>
#include <unistd.h>
#ifndef _WIN32
#include <sys/wait.h>
#endif

namespace relay {

using Word = long long;
enum Mode : std::uint8_t { Write, WriteLeniently, Read };
enum Sort : std::uint8_t { Integer, Real, Token, Line, End };
enum Message : std::uint8_t { Ask, Match, Record, Ended };

// Of an input that is being written, only the first values are recorded.
constexpr Word mostRecorded = 20000;

struct Bytes {
    std::string data;
    size_t taken = 0;

    Bytes &add(Word word) {
        data.append(reinterpret_cast<const char *>(&word), sizeof word);
        return *this;
    }
    Bytes &add(const std::string &text) {
        add(Word(text.size())).data += text;
        return *this;
    }
    Word peek() const {
        Word word = 0;
        std::memcpy(&word, &data[taken], sizeof word);
        return word;
    }
    Word word() {
        const Word word = peek();
        taken += sizeof word;
        return word;
    }
    std::string text() {
        const size_t size = word();
        taken += size;
        return data.substr(taken - size, size);
    }
};

inline void send(const Bytes &message) {
    const std::string all = Bytes().add(message.data).data;
    for (size_t sent = 0; sent < all.size();) {
        const ssize_t more = write(3, &all[sent], all.size() - sent);
        if (more <= 0) _exit(1);
        sent += more;
    }
}

inline Bytes receiveBytes(size_t size) {
    Bytes bytes{std::string(size, 0)};
    for (size_t got = 0; got < size;) {
        const ssize_t more = read(4, &bytes.data[got], size - got);
        if (more <= 0) _exit(1);
        got += more;
    }
    return bytes;
}

inline Bytes receive() { return receiveBytes(receiveBytes(sizeof(Word)).word()); }

struct Run {
    Word mode = Write, progress = 0, recorded = 0, unused = 0;
    std::string name;
    std::string text;
    // Where reading has got to.
    size_t at = 0;
    // Whether the input has been said to end at `at`, or not to.
    enum : std::uint8_t { Open, Ends, GoesOn } ending = Open;
    bool hasReadEof = false;
    Bytes wishes, reads, patterns;
    std::map<std::string, Word> patternPlaces;
};
inline Run run;

inline void record() {
    send(Bytes().add(Record).add(run.progress).add(run.hasReadEof).add(run.text).add(run.reads.data).add(run.patterns.data));
}

[[noreturn]] inline void reject() {
    record();
    _exit(3);
}

inline void require(bool holds) {
    if (!holds && run.mode != WriteLeniently) reject();
    run.progress++;
}

inline void begin(Bytes order) {
    run.mode = order.word();
    run.text = order.text();
    std::atexit(record);
    std::signal(SIGABRT, [](int) { reject(); });  // NOLINT(bugprone-signal-handler): only `assert` raises it
}

#ifdef _WIN32
// The process makes one run. Its pipes come as the standard streams, and are moved out of the validator's way.
inline void serve() {
    _dup2(1, 3);
    _dup2(0, 4);
    _setmode(3, _O_BINARY);
    _setmode(4, _O_BINARY);
    _dup2(2, 1);
    _dup2(_open("NUL", _O_RDONLY), 0);
    begin(receive());
}
#else
// Each run is a child of this process, which never returns.
inline void serve() {
    for (;;) {
        Bytes order = receive();
        const pid_t child = fork();
        if (child == 0) return begin(std::move(order));
        int status = -1;
        waitpid(child, &status, 0);
        send(Bytes().add(Ended).add(WIFEXITED(status) ? WEXITSTATUS(status) : -1));
    }
}
#endif

// The line and the name of a read, which are the same for all the values of a list.
struct Place {
    Word line;
    explicit Place(int line) : line(line) {}

    Word spot(const std::string &name) const {
        run.name = name;
        std::uint32_t spot = line;
        for (const char letter : name)
            if (letter < '0' || letter > '9') spot = spot * 65599 + letter;
        return spot;
    }
};

// Leaves the wish's text to be taken.
inline Word wish(Word spot, Sort sort, Word low, Word high, const std::string &pattern) {
    if (run.ending == Run::Ends) reject();
    if (run.unused == 0 || run.wishes.peek() != spot) {
        send(Bytes().add(Ask).add(spot).add(sort).add(low).add(high).add(run.unused).add(pattern).add(run.name));
        run.wishes = receive();
        run.unused = run.wishes.word();
        if (run.unused == 0) _exit(3);
    }
    run.unused--;
    run.wishes.word();
    return run.wishes.word();
}

inline Word wishedNumber(Word spot, Sort sort, Word low, Word high) {
    if (low > high) reject();
    const Word value = wish(spot, sort, low, high, "");
    run.wishes.text();
    return std::min(std::max(value, low), high);
}

inline void put(const std::string &text) {
    run.text += text;
    run.at = run.text.size();
    run.ending = Run::Open;
}

inline std::string takeUpTo(const char *stops) {
    const size_t start = run.at;
    run.at = std::min(run.text.find_first_of(stops, start), run.text.size());
    return run.text.substr(start, run.at - start);
}

inline void note(Word spot, Sort sort, size_t start, Word low, Word high, Word value) {
    run.progress++;
    if (run.mode == Read || run.recorded++ < mostRecorded)
        run.reads.add(spot << 8 | sort).add(Word(start) << 32 | Word(run.at)).add(low).add(high).add(value);
}

inline Word integer(Word spot, Word low, Word high) {
    const size_t start = run.at;
    Word value = 0;
    if (run.mode == Read) {
        const std::string word = takeUpTo(" \t\r\n");
        value = std::strtoll(word.c_str(), nullptr, 10);
        if (word != std::to_string(value) || value < low || value > high) reject();
    } else {
        value = wishedNumber(spot, Integer, low, high);
        put(std::to_string(value));
    }
    note(spot, Integer, start, low, high, value);
    return value;
}

inline double real(Word spot, double least, double most, int fewestPlaces, int mostPlaces) {
    const int places = std::min(std::max(2, fewestPlaces), mostPlaces);
    const long double unit = std::pow(10.0L, places);
    const auto scaled = [](long double value) { return Word(std::min(std::max(value, -1e15L), 1e15L)); };
    const Word low = scaled(std::ceil(least * unit - 1e-6L)), high = scaled(std::floor(most * unit + 1e-6L));
    const size_t start = run.at;
    std::string word;
    if (run.mode == Read) {
        word = takeUpTo(" \t\r\n");
    } else {
        word.resize(400);
        word.resize(std::snprintf(word.data(), word.size(), "%.*Lf", places, wishedNumber(spot, Real, low, high) / unit));
        put(word);
    }
    char *end = nullptr;
    const double value = std::strtod(word.c_str(), &end);
    const size_t point = word.find('.');
    const Word written = point == std::string::npos ? 0 : Word(word.size() - point - 1);
    if (word.empty() || *end != 0 || !(least <= value && value <= most) || written < fewestPlaces || written > mostPlaces) reject();
    note(spot, Real, start, low, high, scaled(std::round(value * unit)));
    return value;
}

inline void letter(char expected) {
    if (run.mode != Read) return put(std::string(1, expected));
    if (run.at == run.text.size() || run.text[run.at++] != expected) reject();
}

// `length` is 0 unless the text ends after so many letters.
inline std::string text(Word spot, Sort sort, const std::string &pattern, size_t length = 0) {
    const size_t start = run.at;
    if (run.mode != Read) {
        wish(spot, sort, 0, 0, pattern);
        put(run.wishes.text());
    } else if (length > 0) {
        run.at = std::min(run.at + length, run.text.size());
    } else {
        takeUpTo(sort == Line ? "\r\n" : " \t\r\n");
    }
    if (sort == Token && run.at == start) reject();
    const auto known = run.patternPlaces.emplace(pattern, run.patternPlaces.size());
    if (known.second) run.patterns.add(pattern);
    note(spot, sort, start, known.first->second, 0, Word(run.at - start));
    std::string text = run.text.substr(start, run.at - start);
    if (sort == Line) letter('\n');
    return text;
}

inline bool isAtEnd(Word spot, bool skipsBlanks) {
    if (run.mode == Read) {
        if (skipsBlanks) run.at = std::min(run.text.find_first_not_of(" \t\r\n", run.at), run.text.size());
        note(spot, End, run.at, 0, 1, run.at == run.text.size());
        return run.at == run.text.size();
    }
    if (run.ending == Run::Open) {
        const Word ends = wishedNumber(spot, End, 0, 1);
        note(spot, End, run.at, 0, 1, ends);
        run.ending = ends != 0 ? Run::Ends : Run::GoesOn;
    }
    return run.ending == Run::Ends;
}

}  // namespace relay

struct pattern {
    std::string source;
    pattern(std::string source) : source(std::move(source)) {}
    pattern(const char *source) : source(source) {}

    std::string src() const { return source; }
    bool matches(const std::string &text) const {
        relay::send(relay::Bytes().add(relay::Match).add(source).add(text));
        return relay::receive().word() != 0;
    }
};

#define RELAY_HERE const std::string &name = "", relay::Place place = relay::Place(__builtin_LINE())
#define RELAY_LIST const std::string &name = "", int = 1, relay::Place place = relay::Place(__builtin_LINE())
#define RELAY_BARE relay::Place place = relay::Place(__builtin_LINE())

struct InStream {
    int readInt(int low, int high, RELAY_HERE) { return int(relay::integer(place.spot(name), low, high)); }
    int readInt(RELAY_BARE) { return readInt(INT_MIN, INT_MAX, "", place); }
    long long readLong(long long low, long long high, RELAY_HERE) { return relay::integer(place.spot(name), low, high); }
    long long readLong(RELAY_BARE) { return readLong(LLONG_MIN + 1, LLONG_MAX, "", place); }
    double readStrictDouble(double low, double high, int fewest, int most, RELAY_HERE) {
        return relay::real(place.spot(name), low, high, fewest, most);
    }
    double readStrictReal(double low, double high, int fewest, int most, RELAY_HERE) {
        return readStrictDouble(low, high, fewest, most, name, place);
    }
    double readDouble(double low, double high, RELAY_HERE) { return readStrictDouble(low, high, 0, INT_MAX, name, place); }
    double readReal(double low, double high, RELAY_HERE) { return readDouble(low, high, name, place); }
    double readDouble(RELAY_BARE) { return readDouble(-1e300, 1e300, "", place); }

    std::string readToken(const pattern &form, RELAY_HERE) { return relay::text(place.spot(name), relay::Token, form.source); }
    std::string readWord(const pattern &form, RELAY_HERE) { return readToken(form, name, place); }
    std::string readToken(RELAY_BARE) { return readToken("[^]+", "", place); }
    std::string readWord(RELAY_BARE) { return readToken(place); }
    std::string readLine(const pattern &form, RELAY_HERE) { return relay::text(place.spot(name), relay::Line, form.source); }
    std::string readString(const pattern &form, RELAY_HERE) { return readLine(form, name, place); }
    std::string readLine(RELAY_BARE) { return readLine("[^]*", "", place); }
    std::string readString(RELAY_BARE) { return readLine(place); }
    char readChar(RELAY_BARE) { return relay::text(place.spot(""), relay::Token, "[^]", 1)[0]; }

    std::vector<int> readInts(int size, int low, int high, RELAY_LIST) {
        return list<int>(size, [&] { return readInt(low, high, name, place); });
    }
    std::vector<long long> readLongs(int size, long long low, long long high, RELAY_LIST) {
        return list<long long>(size, [&] { return readLong(low, high, name, place); });
    }
    std::vector<std::string> readTokens(int size, const pattern &form, RELAY_LIST) {
        return list<std::string>(size, [&] { return readToken(form, name, place); });
    }
    std::vector<double> readDoubles(int size, double low, double high, RELAY_LIST) {
        return list<double>(size, [&] { return readDouble(low, high, name, place); });
    }

    char readChar(char expected) {
        relay::letter(expected);
        return expected;
    }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    bool eof(RELAY_BARE) { return relay::isAtEnd(place.spot(""), false); }
    bool seekEof(RELAY_BARE) { return relay::isAtEnd(place.spot(""), true); }
    void readEof() {
        relay::require(relay::run.at == relay::run.text.size());
        relay::run.hasReadEof = true;
    }
    void setTestCase(int) {}

private:
    template <typename T, typename One>
    std::vector<T> list(int size, One one) {
        std::vector<T> values;
        for (int place = 0; place < size; place++) {
            if (place > 0) readSpace();
            values.push_back(one());
        }
        return values;
    }
};
inline InStream inf;

inline void registerValidation() { relay::serve(); }
inline void registerValidation(int, char **) { relay::serve(); }
inline void setTestCase(int) {}
inline void unsetTestCase() {}
inline void addFeature(const std::string &) {}
inline void feature(const std::string &) {}

// Their messages are of no use here, and some are costly to make.
#define ensure(condition) relay::require(static_cast<bool>(condition))
#define ensuref(condition, ...) ensure(condition)
#define quitf(...) relay::reject()
#define quitif(condition, ...) ensure(!(condition))

template <typename... Values>
std::string format(const char *form, Values... values) {
    std::string text(std::snprintf(nullptr, 0, form, values...), 0);
    std::snprintf(text.data(), text.size() + 1, form, values...);
    return text;
}

template <typename T>
std::string vtos(const T &value) {
    std::ostringstream text;
    text << value;
    return text.str();
}

template <typename T>
std::string toString(const T &value) { return vtos(value); }
