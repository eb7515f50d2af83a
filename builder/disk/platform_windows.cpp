// The part of platform.h that is about paths and files.
#include "builder/disk/platform_windows.h"

#include "builder/disk/platform.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/windows_names.h"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <io.h>

namespace snug::tool {
namespace {

// ---- Names

// For the calls that return the size that they need if the buffer is too small. Empty after a failure.
template <class Call> std::wstring text_from(Call call) {
    std::wstring text(MAX_PATH, L'\0');
    DWORD size = 0;
    while ((size = call(text.data(), DWORD(text.size()))) >= text.size()) text.resize(size + 1);
    text.resize(size);
    return text;
}

Path from_native(std::wstring_view native) { return typed_paths({to_utf8(native)}, Wildcards::kKeep)[0]; }

// Such as NUL or //./pipe/a. In a folder, or with an extension, such a name is only a file's.
bool is_device(const Path &path) { return is_windows_device(path.string()) || path.root() == "//./pipe/"; }

// With this prefix a path may be long, and Windows neither trims its names nor takes them for devices.
std::wstring to_native(const Path &path) {
    std::string text = path.string();
    if (!path.empty() && !is_device(path)) {
        text = absolute_path(path).normal().string();
        if (text.starts_with("//") && !text.starts_with("//?/") && !text.starts_with("//./"))
            text.replace(0, 1, "//?/UNC");
        if (!text.starts_with("//")) text.insert(0, "//?/");
    }
    std::ranges::replace(text, '/', '\\');
    return to_utf16(text);
}

bool is_same_name(const Path &a, const Path &b) {
    return CompareStringOrdinal(to_utf16(a.string()).c_str(), -1, to_utf16(b.string()).c_str(), -1, TRUE) ==
           CSTR_EQUAL;
}

// ---- Handles

struct HandleCloser {
    // It leaves the error of the call before it.
    void operator()(HANDLE handle) const {
        const DWORD error = GetLastError();
        CloseHandle(handle);
        SetLastError(error);
    }
};
using Handle = std::unique_ptr<void, HandleCloser>;

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

Handle open_handle(const std::wstring &name, DWORD access, DWORD sharing, DWORD creation, DWORD flags) {
    HANDLE handle = CreateFileW(name.c_str(), access, sharing, nullptr, creation, flags, nullptr);
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

// Also a folder, and also a file that another program does not share.
Handle open_attributes(const Path &path, DWORD access = FILE_READ_ATTRIBUTES) {
    // Opening a pipe would use it up.
    return open_handle(to_native(is_device(path) ? Path() : path), access, kShareAll, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS);
}

std::error_code error_unless(bool has_succeeded) { return has_succeeded ? std::error_code() : last_error(); }

std::error_code unless_missing(std::error_code error) {
    return error == std::errc::no_such_file_or_directory ? std::error_code() : error;
}

void set_errno_to(std::error_code error) {
    const bool is_held = error.value() == ERROR_SHARING_VIOLATION;
    errno = error.category() == std::generic_category() ? error.value() : is_held ? EBUSY : EIO;
}

File as_file(Handle handle, int flags, const char *mode) {
    if (!handle) {
        set_errno_to(last_error());
        return nullptr;
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(handle.get()), flags);
    if (descriptor < 0) return nullptr;
    (void)handle.release(); // NOLINT(bugprone-unused-return-value): the descriptor owns it
    File file(_fdopen(descriptor, mode));
    if (!file) _close(descriptor);
    return file;
}

// Virus scanners, indexers and editors hold a file for a moment. `refusals` are the errors that show it.
template <class Attempt> bool retry(std::initializer_list<DWORD> refusals, Attempt attempt) {
    constexpr DWORD kLongestPause = 1024; // milliseconds; all together take twice that
    for (DWORD pause = 1; !attempt(); pause *= 2) {
        if (pause > kLongestPause || std::ranges::count(refusals, GetLastError()) == 0) return false;
        Sleep(pause);
    }
    return true;
}

class HandleStream final : public Stream {
  public:
    HandleStream(std::string name, Handle handle)
        : Stream(std::move(name)), handle_(std::move(handle)),
          is_file_(GetFileType(handle_.get()) == FILE_TYPE_DISK) {}

    std::optional<uint64_t> size() const override {
        LARGE_INTEGER size{};
        return is_file_ && GetFileSizeEx(handle_.get(), &size) ? std::optional(uint64_t(size.QuadPart))
                                                               : std::nullopt;
    }

  private:
    size_t read_at(uint64_t offset, std::span<char> to) override {
        constexpr size_t kMaxPiece = size_t{1} << 24;
        if (offset != next_ && !is_file_)
            throw Error("{}: cannot read: a pipe can be read in order only", name());
        LARGE_INTEGER place{};
        place.QuadPart = int64_t(offset);
        if (offset != next_ && !SetFilePointerEx(handle_.get(), place, nullptr, FILE_BEGIN)) return 0;
        DWORD count = 0;
        if (!ReadFile(handle_.get(), to.data(), DWORD(std::min(to.size(), kMaxPiece)), &count, nullptr) &&
            GetLastError() != ERROR_BROKEN_PIPE)
            throw Error("{}: cannot read: {}", name(), last_error().message());
        next_ = offset + count;
        return count;
    }

    Handle handle_;
    bool is_file_;
    uint64_t next_ = 0;
};

// ---- What a handle tells

// Windows counts tenths of microseconds since 1601.
using Ticks = std::chrono::duration<int64_t, std::ratio<1, 10'000'000>>;
constexpr Ticks kTo1970 = std::chrono::seconds(11'644'473'600);

// A FileTime spans only the years 1678 to 2262.
FileTime as_file_time(LARGE_INTEGER ticks) {
    constexpr Ticks kFurthest = std::chrono::seconds(9'000'000'000);
    return FileTime(std::clamp(Ticks(ticks.QuadPart) - kTo1970, -kFurthest, kFurthest));
}

// Zeros if the disk does not tell.
template <class Info> Info info_of(const Handle &file, FILE_INFO_BY_HANDLE_CLASS kind) {
    Info info{};
    return GetFileInformationByHandleEx(file.get(), kind, &info, sizeof info) ? info : Info{};
}

std::optional<Path> path_of(HANDLE file) {
    const std::wstring name =
        text_from([&](wchar_t *to, DWORD size) { return GetFinalPathNameByHandleW(file, to, size, 0); });
    return name.empty() ? std::nullopt : std::optional(from_native(name));
}

// Some RAM disks cannot name an open file.
Path real_path_of(const Handle &file, const Path &path) {
    const std::optional<Path> named = path_of(file.get());
    return (named ? *named : absolute_path(path)).normal();
}

// ReFS needs all 128 bits of a file's number, FAT has only 64, and some network drives give none.
FileIdentity identity_of_open(const Handle &file, const Path &path) {
    const auto wide = info_of<FILE_ID_INFO>(file, FileIdInfo);
    if (std::ranges::any_of(wide.FileId.Identifier, [](BYTE byte) { return byte != 0; }))
        return {wide.VolumeSerialNumber, Hash().add(wide.FileId).value()};
    BY_HANDLE_FILE_INFORMATION info{};
    GetFileInformationByHandle(file.get(), &info);
    const uint64_t number = uint64_t{info.nFileIndexHigh} << 32 | info.nFileIndexLow;
    if (number != 0 && number != UINT64_MAX) return {info.dwVolumeSerialNumber, number};
    return {0, Hash().add(case_folded(real_path_of(file, path).string())).value()};
}

// A read-only file can be replaced or removed on other systems, but here only once that mark is off.
template <class Change> std::error_code despite_read_only(const std::wstring &name, Change change) {
    const DWORD attributes = GetFileAttributesW(name.c_str());
    const bool is_read_only =
        attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0;
    if (is_read_only) SetFileAttributesW(name.c_str(), attributes & ~DWORD{FILE_ATTRIBUTE_READONLY});
    const std::error_code error = error_unless(retry({ERROR_SHARING_VIOLATION, ERROR_ACCESS_DENIED}, change));
    if (error && is_read_only) SetFileAttributesW(name.c_str(), attributes);
    return error;
}

// Who may do what with it. Empty if the disk does not keep that.
std::vector<char> access_list_of(const std::wstring &name) {
    DWORD size = 0;
    GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> list(size);
    if (size > 0 && !GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size))
        list.clear();
    return list;
}

// Most files have just the list that their folder hands down.
void copy_access_list(const std::wstring &from, const std::wstring &to) {
    if (std::vector<char> list = access_list_of(from); !list.empty() && list != access_list_of(to))
        SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, list.data());
}

} // namespace

// ---- Paths

bool has_windows_paths() { return true; }

// Windows gets to see only the root, since it would change some names.
Path absolute_path(const Path &path) {
    const std::string_view root = path.root();
    if (root.ends_with(":/") || root.starts_with("//")) return path;
    const std::wstring start = to_utf16(std::string(root) + ".");
    const Path folder = from_native(text_from(
        [&](wchar_t *to, DWORD size) { return GetFullPathNameW(start.c_str(), size, to, nullptr); }));
    return (folder / "").string() + path.string().substr(root.size());
}

std::optional<Path> real_path(const Path &path) {
    const Handle file = open_attributes(path);
    return file ? std::optional(real_path_of(file, path)) : std::nullopt;
}

// A link is whatever leads elsewhere: a symbolic one, a junction, or a short name such as PLAYER~1.PNG. A
// file in OneDrive is a reparse point too, but is none.
std::optional<Path> read_link(const Path &path) {
    const DWORD attributes =
        is_device(path) ? INVALID_FILE_ATTRIBUTES : GetFileAttributesW(to_native(path).c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) return std::nullopt;
    const std::optional<Path> real = real_path(path);
    if (!real) {
        if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0)
            throw Error("{}: this is a link that leads nowhere", path.string());
        return std::nullopt;
    }
    const Path whole = absolute_path(path).normal();
    if (whole.is_root_or_empty() || is_same_name(*real, whole)) return std::nullopt;
    // The link may be one of its folders.
    const std::optional<Path> folder = real_path(whole.parent_path());
    return !folder || is_same_name(*real, *folder / whole.filename()) ? std::nullopt : real;
}

// ---- Looking at files

FileFacts look_at(const Path &path) {
    if (is_device(path)) return {FileType::kOther};
    const Handle file = open_attributes(path);
    if (!file) return {.why_missing = last_error()};
    if (GetFileType(file.get()) != FILE_TYPE_DISK) return {FileType::kOther};
    const auto standard = info_of<FILE_STANDARD_INFO>(file, FileStandardInfo);
    return {standard.Directory ? FileType::kFolder : FileType::kFile, uint64_t(standard.EndOfFile.QuadPart),
            as_file_time(info_of<FILE_BASIC_INFO>(file, FileBasicInfo).LastWriteTime)};
}

std::optional<FileIdentity> identity_of(const Path &path) {
    const Handle file = open_attributes(path);
    return file ? std::optional(identity_of_open(file, path)) : std::nullopt;
}

FileStatus status_of(const std::string &path) {
    const Handle file = open_attributes(path);
    if (!file) return file_status(0, {}, {}, {});
    const auto times = info_of<FILE_BASIC_INFO>(file, FileBasicInfo);
    // FAT keeps only the time of writing.
    const LARGE_INTEGER changed = times.ChangeTime.QuadPart != 0 ? times.ChangeTime : times.LastWriteTime;
    return file_status(info_of<FILE_STANDARD_INFO>(file, FileStandardInfo).EndOfFile.QuadPart,
                       identity_of_open(file, path), as_file_time(times.LastWriteTime),
                       as_file_time(changed));
}

std::string read_folder(const Path &folder, const std::function<void(const FolderEntry &)> &visit) {
    const std::wstring name = to_native(folder);
    WIN32_FIND_DATAW entry{};
    HANDLE search =
        FindFirstFileExW((name + (name.ends_with(L'\\') ? L"*" : L"\\*")).c_str(), FindExInfoBasic, &entry,
                         FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
    // The root of an empty drive has no entry at all.
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND ? "" : "cannot open: " + last_error().message();
    const auto end_search = [](HANDLE open) { FindClose(open); };
    const std::unique_ptr<void, decltype(end_search)> closer(search, end_search);
    do {
        const std::string own = to_utf8(entry.cFileName);
        if (own == "." || own == "..") continue;
        const auto has = [&](DWORD attribute) { return (entry.dwFileAttributes & attribute) != 0; };
        const bool is_folder = has(FILE_ATTRIBUTE_DIRECTORY) &&
                               (!has(FILE_ATTRIBUTE_REPARSE_POINT) || identity_of(folder / own));
        visit({own.c_str(), is_folder ? FileType::kFolder : FileType::kFile,
               own[0] == '.' || has(FILE_ATTRIBUTE_HIDDEN)});
    } while (FindNextFileW(search, &entry));
    return GetLastError() == ERROR_NO_MORE_FILES ? "" : "cannot read: " + last_error().message();
}

// Other programs may go on saving and removing it.
std::unique_ptr<Stream> open_file(const std::string &path) {
    const std::wstring name = to_native(path);
    Handle file;
    if (retry({ERROR_SHARING_VIOLATION}, [&] {
            return file = open_handle(name, GENERIC_READ, kShareAll, OPEN_EXISTING, 0), file != nullptr;
        }))
        return std::make_unique<HandleStream>(path, std::move(file));
    const std::error_code error = last_error();
    if (look_at(path).type == FileType::kFolder)
        throw Error("{}: cannot read: {}", path, make_error_code(std::errc::is_a_directory).message());
    throw Error("{}: cannot open: {}", path, error.message());
}

std::unique_ptr<Stream> standard_input() {
    HANDLE copy = nullptr;
    if (!DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(), &copy, 0,
                         FALSE, DUPLICATE_SAME_ACCESS))
        throw Error("<stdin>: cannot open: {}", last_error().message());
    return std::make_unique<HandleStream>("<stdin>", Handle(copy));
}

Path standard_input_path() {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    return GetFileType(input) == FILE_TYPE_DISK ? path_of(input).value_or(Path()) : Path();
}

// ---- Changing files

File open_to_write(const Path &path) {
    return as_file(open_handle(to_native(path), GENERIC_WRITE, kShareAll, OPEN_EXISTING, 0), 0, "wb");
}

File create_like(const Path &path, const Path &model) {
    const std::wstring name = to_native(path), model_name = to_native(model);
    const DWORD attributes = GetFileAttributesW(model_name.c_str());
    const bool has_model = attributes != INVALID_FILE_ATTRIBUTES;
    const DWORD kept = has_model ? attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_HIDDEN) : 0;
    Handle file = open_handle(name, GENERIC_WRITE, 0, CREATE_NEW, kept | FILE_FLAG_OPEN_REPARSE_POINT);
    if (file && has_model) copy_access_list(model_name, name);
    return as_file(std::move(file), 0, "wb");
}

// The lock is that only one may have it open for writing. While the holder before removes it, access is
// denied.
File open_locked(const Path &path) {
    constexpr DWORD kPause = 20; // milliseconds
    const std::wstring name = to_native(path);
    Handle file;
    const auto attempt = [&] {
        file = open_handle(name, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                           OPEN_ALWAYS, FILE_FLAG_OPEN_REPARSE_POINT);
        return file != nullptr;
    };
    while (!retry({ERROR_ACCESS_DENIED, ERROR_DELETE_PENDING}, attempt) &&
           GetLastError() == ERROR_SHARING_VIOLATION)
        Sleep(kPause);
    if (file && read_link(path)) {
        errno = EPERM;
        return nullptr;
    }
    return as_file(std::move(file), _O_APPEND, "a+b");
}

bool make_empty(std::FILE *file) { return _chsize(_fileno(file), 0) == 0; }

bool touch(const Path &path) {
    const std::error_code error = set_written_at(path, std::chrono::system_clock::now());
    if (error) set_errno_to(error);
    return !error;
}

std::error_code set_written_at(const Path &path, FileTime time) {
    const auto ticks = uint64_t((std::chrono::floor<Ticks>(time.time_since_epoch()) + kTo1970).count());
    const FILETIME written{DWORD(ticks), DWORD(ticks >> 32)};
    const Handle file = open_attributes(path, FILE_WRITE_ATTRIBUTES);
    return error_unless(file && SetFileTime(file.get(), nullptr, nullptr, &written));
}

std::error_code create_link(const Path & /*path*/, const Path & /*target*/) {
    return std::make_error_code(std::errc::operation_not_supported);
}

std::error_code create_folder(const Path &path) {
    return error_unless(CreateDirectoryW(to_native(path).c_str(), nullptr) != 0);
}

std::error_code remove_file(const Path &path) {
    const std::wstring name = to_native(path);
    const DWORD attributes = GetFileAttributesW(name.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) return unless_missing(last_error());
    const auto remove = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? RemoveDirectoryW : DeleteFileW;
    return unless_missing(despite_read_only(name, [&] { return remove(name.c_str()) != 0; }));
}

std::error_code rename_file(const Path &from, const Path &to) {
    const std::wstring old_name = to_native(from), new_name = to_native(to);
    return despite_read_only(new_name, [&] {
        return MoveFileExW(old_name.c_str(), new_name.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
    });
}

// It shares nothing, since even a program that allows the removal prevents the replacement.
std::error_code wait_until_replaceable(const Path &path) {
    const std::wstring name = to_native(path);
    const bool is_free = retry({ERROR_SHARING_VIOLATION}, [&] {
        return open_handle(name, GENERIC_READ | DELETE, 0, OPEN_EXISTING, 0) != nullptr;
    });
    return unless_missing(error_unless(is_free));
}

} // namespace snug::tool
