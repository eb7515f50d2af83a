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

struct Notice {
    NoticeKind kind;
    std::string text;
};

class Notices {
  public:
    void event(std::string text) { add({NoticeKind::kEvent, std::move(text)}); }
    void remark(std::string text) { add({NoticeKind::kRemark, std::move(text)}); }
    void omission(std::string text) { add({NoticeKind::kOmission, std::move(text)}); }

    // Each text is kept once, however many scales or pages give it.
    void add(Notice notice) {
        if (seen_.insert(notice.text).second) list_.push_back(std::move(notice));
    }
    void add_all(const Notices &others) {
        for (const Notice &notice : others) add(notice);
    }

    std::vector<Notice>::const_iterator begin() const { return list_.begin(); }
    std::vector<Notice>::const_iterator end() const { return list_.end(); }

  private:
    std::vector<Notice> list_;
    std::set<std::string> seen_;
};

} // namespace snug::tool
