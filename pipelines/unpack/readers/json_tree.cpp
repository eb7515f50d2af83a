#include "pipelines/unpack/readers/json_tree.h"

#include "support/error.h"
#include "support/nesting.h"

#include <nlohmann/json.hpp>

namespace snug::tool::unpack {
namespace {

// The library's own tree searches an ordered object for each new key, and drops a repeated one.
class TreeBuilder final : public nlohmann::json_sax<Json> {
  public:
    Json take() { return std::move(open_.front().values.front()); }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t & /*text*/) override { return add(value); }
    bool string(string_t &value) override { return add(std::move(value)); }
    bool binary(binary_t & /*value*/) override { return false; }

    bool start_array(size_t /*count*/) override { return open(); }
    bool start_object(size_t /*count*/) override { return open(); }
    bool key(string_t &name) override {
        open_.back().keys.push_back(std::move(name));
        return true;
    }
    bool end_array() override { return add(close().values); }
    bool end_object() override {
        Members members = close();
        Json::object_t object;
        object.reserve(members.keys.size());
        for (size_t i = 0; i < members.keys.size(); ++i)
            object.emplace_back(std::move(members.keys[i]), std::move(members.values[i]));
        return add(std::move(object));
    }

    bool parse_error(size_t /*position*/, const std::string & /*token*/,
                     const Json::exception &error) override {
        const std::string_view message = error.what(); // begins with the library's code in brackets
        throw Error("bad JSON: {:.300}", message.substr(message.find("] ") + 2));
    }

  private:
    struct Members {
        std::vector<std::string> keys;
        Json::array_t values;
    };

    bool add(Json value) {
        open_.back().values.push_back(std::move(value));
        return true;
    }
    bool open() {
        if (open_.size() > kDeepestJson)
            throw Error("the nesting is over the limit of {} levels", kDeepestJson);
        open_.emplace_back();
        return true;
    }
    Members close() {
        Members members = std::move(open_.back());
        open_.pop_back();
        return members;
    }

    std::vector<Members> open_{1}; // the first takes the whole document
};

} // namespace

Json parse_json(const std::string &text) {
    TreeBuilder builder;
    Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return builder.take();
}

} // namespace snug::tool::unpack
