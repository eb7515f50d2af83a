#include "support/notice.h"

namespace snug::tool {

const char *name_of(NoticeKind kind) {
    return kind == NoticeKind::kEvent ? "event" : kind == NoticeKind::kRemark ? "remark" : "omission";
}

void Notices::event(std::string text, std::string file, std::string remedy) {
    add({NoticeKind::kEvent, std::move(text), std::move(file), std::move(remedy)});
}

void Notices::remark(std::string text, std::string file, std::string remedy) {
    add({NoticeKind::kRemark, std::move(text), std::move(file), std::move(remedy)});
}

void Notices::omission(std::string text, std::string file, std::string remedy) {
    add({NoticeKind::kOmission, std::move(text), std::move(file), std::move(remedy)});
}

void Notices::add(Notice notice) {
    if (seen_.insert(notice.text).second) list_.push_back(std::move(notice));
}

void Notices::add_all(const Notices &others) {
    for (const Notice &notice : others) add(notice);
}

} // namespace snug::tool
