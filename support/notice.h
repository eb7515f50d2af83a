// What the user should know about a run that still succeeds.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace snug::tool {

enum class NoticeKind : char {
    kEvent = 'e',    // happened in this run only
    kRemark = 'r',   // is true of the result, so an unchanged rerun says it again
    kOmission = 'o', // likewise, and something that was given or asked for is left out
};

const char *name_of(NoticeKind kind);

struct Notice {
    NoticeKind kind;
    std::string text;   // whole by itself, so it names the file too
    std::string file;   // may be empty
    std::string remedy; // likewise

    std::string message() const { return remedy.empty() ? text : text + "; " + remedy; }
};

class Notices {
  public:
    void event(std::string text, std::string file = {}, std::string remedy = {});
    void remark(std::string text, std::string file = {}, std::string remedy = {});
    void omission(std::string text, std::string file = {}, std::string remedy = {});

    // Each text is kept once, however many scales or pages give it.
    void add(Notice notice);
    void add_all(const Notices &others);

    std::vector<Notice>::const_iterator begin() const { return list_.begin(); }
    std::vector<Notice>::const_iterator end() const { return list_.end(); }

  private:
    std::vector<Notice> list_;
    std::set<std::string> seen_;
};

} // namespace snug::tool
