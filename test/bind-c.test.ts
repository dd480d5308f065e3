import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { callGraftTool } from "../src/index.js";
import { checkBindings, checkDefinitions, openFixture, splitFixture } from "./support/bindings.js";
import { bindingsOf, expectSameAsCold, open, settle } from "./support/indexing.js";
import { makeRepo, writeFiles } from "./support/repo.js";

const C = `
//- include/lib/api.h
#include "base.h"
typedef struct db db;
typedef struct { int (*run)(db *); int id; } job_t;
LIB_API db *(open_db)(int size);
extern int open_count;
struct cursor;
//- include/lib/base.h
#define LIB_API extern
#define HEADER \\
  int refs; /* shared */ \\
  union { int fd; } u;
#define cast(t, e) ((t)(e))
#define container_of(p, type, member) ((type *)((char *)(p) - offsetof(type, member)))
#define owner(o) ((o)->job)
//                     ^ ?src/db.c#db.job
enum mode { READ, WRITE };
//- src/time.h
int size;
//- src/other.c
struct other { int id; int refs; };
static int helper(void) { return 0; }
int stray(void) { return 1; }
struct cursor { int at; };
//- src/db.c
#include <lib/api.h>
#include <time.h>
struct db {
  HEADER
//^ include/lib/base.h#HEADER
  job_t *job;
  struct { int depth; } stack[2];
  union { int count; };
};
int open_count;
static int helper(void) { return size + stray(); }
//                               ^ ?src/time.h#size
//                                      ^ ?src/other.c#stray
db *open_db(int size) {
  static job_t job = { .run = 0, .id = WRITE };
//                      ^ include/lib/api.h#job_t.run
//                                     ^ include/lib/base.h#WRITE
  db *d = malloc(sizeof *d);
  d->refs = helper() + d->u.fd;
//   ^ include/lib/base.h#refs
//   ^ !src/other.c#other.refs
//          ^ helper
//          ^ !src/other.c#helper
//                          ^ include/lib/base.h#fd
  d->stack[0].depth = d->count;
//            ^ depth
//                       ^ count
  owner(d)->id = cast(job_t *, d)->run(d);
//^ include/lib/base.h#owner
//          ^ include/lib/api.h#job_t.id
//          ^ !src/other.c#other.id
//                                 ^ include/lib/api.h#job_t.run
  container_of(d, struct db, job)->job = 0;
//                                 ^ db.job
  for_each(item, d->job) { helper(); }
//                  ^ db.job
//                         ^ helper
#if A
  if (size) {
#else
  if (helper()) {
//    ^ helper
#endif
  }
}
//- app/main.c
#include "lib/api.h"
int main(void) {
  db *d = open_db(open_count);
//^ include/lib/api.h#db
//^ src/db.c#db
//        ^ src/db.c#open_db
//        ^ include/lib/api.h#open_db
//                ^ src/db.c#open_count
  struct cursor *cursor;
//       ^ src/other.c#cursor
  struct stat info;
  return info.id + helper();
//            ^ !src/other.c#other.id
//                 ^ !src/db.c#helper
}
//- events.c
static void on_read(void) {}
static void size_show(void) {}
#define RUN(event) on_##event()
//                 ^ ?on_read
DEFINE_ATTRIBUTE(size);
//               ^ ?size_show
//- unity.c
#include "src/other.c"
int whole(void) { return helper(); }
//                       ^ src/other.c#helper
//                       ^ !src/db.c#helper
`;

const PLATFORMS = `
//- os.h
int poll_once(void);
struct item { int id; };
#include "inline.h"
//- inline.h
static inline int id_of(struct item *item) { return item->id; }
//                                                        ^ os.h#item.id
//- unix.c
#include "os.h"
int poll_once(void) { return 1; }
int spin(void) { return poll_once(); }
//                      ^ poll_once
//                      ^ !win.c#poll_once
//- win.c
#include "os.h"
int poll_once(void) { return 2; }
//- tests/fake.c
#include "../os.h"
int poll_once(void) { return 3; }
//- loop.c
#include "os.h"
extern int spin(void);
int loop(void) { return poll_once() + spin(); }
//                      ^ unix.c#poll_once
//                      ^ win.c#poll_once
//                      ^ !tests/fake.c#poll_once
//                                    ^ unix.c#spin
`;

const CPP = `
//- motor.h
#include <memory>
namespace parts {
class Gear;
class LIB_EXPORT Part {
 public:
  virtual int spin() = 0;
  enum State { kIdle };
};
class Motor : public Part {
  Q_OBJECT
 public:
  explicit Motor(int speed);
  Motor(const char* name);
  int spin() override;
  int set(int speed, bool now = true);
  int set(const std::string& name);
  int set(Gear* gear);
  Gear* gear() const;
//^ gear.h#Gear
  Gear* gear();
 private:
  struct Impl;
  std::unique_ptr<Impl> impl_ GUARDED_BY(speed_);
//                                       ^ Motor.speed_
  int speed_;
};
int tune(Motor& motor);
}
//- gear.h
namespace parts { struct Gear { int spin(); int teeth; }; }
template <class T> struct Box { T* operator->(); T& get(); T* begin(); };
//- motor.cc
#include "motor.h"
#include "gear.h"
namespace parts {
struct Motor::Impl { Gear gear; };
Motor::Motor(int speed) : speed_(speed) {}
//                        ^ motor.h#Motor.speed_
int Motor::spin() { return impl_->gear.spin() + kIdle; }
//                                ^ Impl.gear
//                                     ^ gear.h#Gear.spin
//                                     ^ !motor.cc#Motor.spin
//                                              ^ motor.h#kIdle
int Motor::set(int speed, bool now) { return 1; }
int Motor::set(const std::string& name) { return 2; }
int Motor::set(Gear* gear) { return 3; }
}
//- drone.cc
#include "motor.h"
#include "gear.h"
namespace p = parts;
using parts::Gear;
using Motors = std::map<int, std::vector<p::Motor*>>;
int fly(Motors& all, p::Part* part, Box<Gear> box, std::ofstream& out, Gear gear) {
  p::Motor motor(1);
//   ^ motor.cc#Motor@5
//   ^ !motor.h#Motor@13
  motor.set(1);
//      ^ motor.cc#set@12
//      ^ !motor.cc#set@13
//      ^ !motor.cc#set@14
  motor.set("fast");
//      ^ motor.cc#set@13
  motor.set(&gear);
//      ^ motor.cc#set@14
  motor.set(unknown());
//      ^ ?motor.cc#set@12
//      ^ ?motor.cc#set@13
  motor.gear()->teeth = box->teeth + box.get().teeth;
//              ^ gear.h#teeth
//                           ^ gear.h#teeth
//                                             ^ gear.h#teeth
  for (auto& each : box) each.spin();
//                            ^ gear.h#Gear.spin
  for (auto& [key, motors] : all) motors[0]->spin();
//                                           ^ motor.cc#Motor.spin
  for (Motors::iterator i = all.begin(); i != all.end(); ++i) i->second.back()->spin();
//                                                                              ^ motor.cc#Motor.spin
  auto made = std::make_shared<p::Motor>(2);
//                                ^ motor.cc#Motor@5
  auto run = [held = std::move(made)]() { return held->spin(); };
//                                                     ^ motor.cc#Motor.spin
  static_cast<p::Motor*>(part)->spin();
//                              ^ motor.cc#Motor.spin
  part->spin();
//      ^ motor.h#Part.spin
//      ^ ?motor.cc#Motor.spin
//      ^ !gear.h#Gear.spin
  out.spin();
//    ^ !gear.h#Gear.spin
  return tune(motor);
//       ^ motor.h#tune
}
template <class T> int any(T thing) { return thing.spin(); }
//                                                 ^ ?gear.h#Gear.spin
struct MotorTest : testing::Test { p::Motor motor_; };
TEST_F(MotorTest, Spins) { EXPECT_EQ(1, motor_.spin()); }
//     ^ MotorTest
//                                      ^ MotorTest.motor_
//                                             ^ motor.cc#Motor.spin
`;

const NAMESPACES = `
//- base.h
#define BEGIN_LIB namespace lib { inline namespace v1 {
BEGIN_LIB
namespace detail { int pad(); }
template <class T> struct Writer { void write(T); };
template <> struct Writer<bool> { void write(bool); };
END_LIB
namespace geo { inline namespace v2 { struct Point { int x; }; } }
namespace map { struct Point { int x; }; }
//- db.h
#define DB_NAMESPACE db
namespace DB_NAMESPACE { int open(...); }
BEGIN_NAMESPACE(io)
int flush();
END_NAMESPACE(io)
//- all.h
#include "base.h"
#include "db.h"
using namespace geo;
//- use.cc
#include "all.h"
int use(Point a, ::map::Point b, lib::Writer<bool> writer) {
  DB_NAMESPACE::open(db::open, io::flush());
//              ^ db.h#open
//                       ^ db.h#open
//                                 ^ db.h#flush
  writer.write(true);
//       ^ base.h#write@4
//       ^ ?base.h#write@5
  return a.x + b.x + lib::detail::pad();
//         ^ base.h#x@7
//         ^ !base.h#x@8
//               ^ base.h#x@8
//                                ^ base.h#pad
}
`;

test("C: includes, fields, typedefs and macros", () => checkBindings(C));
test("a prototype means the definition of each platform, but no test's", () => checkBindings(PLATFORMS));
test("C++: classes, overloads, smart pointers and containers", () => checkBindings(CPP));
test("namespaces that macros open, inline ones, and a header's using", () => checkBindings(NAMESPACES));

/** Each symbol as `kind Owner.name`, behind a minus where it is private. */
const DEFINITIONS: [path: string, text: string, symbols: string][] = [
  [
    "a.c",
    `#ifndef GUARD
#define GUARD
#define MAX(a) /* first */ a // last
typedef struct { int (*run)(int); } job_t;
typedef struct node { char *a, b[2]; TAILQ_ENTRY(node) link; } PACKED node;
static int later(void);
static DEFINE_MUTEX(lock);
LIB_API int WINAPI start(IN job_t *job UNUSED) {
  LOCKED
  printf("%" PRIu64 "\\n", va_arg(list, unsigned long), apply(+, 1));
  list_for_each(item, job) { container_of(item, struct node, a); }
}
EXPORT(char *) name_of(int id) __THROW;
void printflike(1, 2) say(const char *, ...);
static int __init later(void) { return 0; }
int old(a) int a; { return a; }
TEST_IMPL(starts) {}
#endif /* the end,
          at last */
`,
    "-macro MAX, -struct job_t, field job_t.run, -struct node, field node.a, field node.b, field node.link, function start, " +
      "function name_of, function say, -function later, function old, function TEST_IMPL(starts)",
  ],
  [
    "a.h",
    `\ufeffBEGIN_NAMESPACE
namespace n { class LIB_EXPORT Db final { Q_OBJECT
  int n_ GUARDED_BY(mu_){0}; DISALLOW_COPY(Db);
 public slots: CONSTEXPR Db(); ~Db(); int Get() const NOEXCEPT; bool operator ==(Db); operator bool(); }; }
template <class T, ENABLE_IF(a<T>::value)> int Db<T>::Put(int a = {}) { return new Db*[2]; }
struct list { struct list *new; };
TEST_CASE("it opens", "[db]") {}
END_NAMESPACE
`,
    "class Db, -field Db.n_, constructor Db.Db, method Db.~Db, method Db.Get, method Db.operator==, method Db.operator bool, " +
      'method Db.Put, struct list, field list.new, function TEST_CASE("it opens","[db]")',
  ],
];

describe("definitions among macros", () => {
  test.each(DEFINITIONS)("%s, with either line ending", checkDefinitions);
});

test("a prototype and its definition are listed as one", async () => {
  const graft = openFixture(PLATFORMS + CPP);
  const listed = async (query: string) => (await callGraftTool(graft, "code_refs", { query })).definitions;
  expect(await listed("Motor::spin")).toMatchObject([
    { path: "motor.cc", declaredAt: ["motor.h:14"], overrides: ["Part.spin motor.h:6"] },
  ]);
  expect(await listed("poll_once")).toMatchObject([
    { path: "os.h", definedAt: ["tests/fake.c:2", "unix.c:2", "win.c:2"], overriddenBy: [] },
  ]);
});

const TWO_CONFIGS = `
//- one/config.h
#define LEVEL 1
//- two words/config.h
#define LEVEL 2
//- src/main.c
#include <config.h>
int level = LEVEL;
`;

test.each([
  [{ directory: "/ci/app/build", file: "../src/main.c", command: 'cc -I"/ci/app/two words" -I../one' }, "two words"],
  [{ directory: "C:\\ci\\app", file: "C:\\ci\\app\\src\\main.c", arguments: ["cl", "/I", "one"] }, "one"],
  [{ directory: ".", file: "src/main.c", command: "cc -isystem one" }, "one"],
])("include paths come from compile_commands.json: %j", async (command, folder) => {
  const graft = openFixture(`${TWO_CONFIGS}//- compile_commands.json\n${JSON.stringify([command])}`);
  const { dependencies } = await callGraftTool(graft, "graft_context", { path: "src/main.c" });
  expect(dependencies).toMatchObject([{ path: `${folder}/config.h`, uses: 1 }]);
});

test.each([true, false])("one that git ignores counts from the moment it is written (watching: %s)", async (watch) => {
  const root = makeRepo({ ...splitFixture(TWO_CONFIGS), ".gitignore": "build/\n/compile_commands.json\n" });
  const workspace = open(root, { watch });
  const database = (folder: string) =>
    JSON.stringify([{ directory: root, file: "src/main.c", arguments: ["-I", folder] }]);
  const headerAfter = async (files) => {
    await settle(workspace);
    writeFiles(root, files);
    const snapshot = await workspace.snapshot();
    await expectSameAsCold(snapshot, root);
    return bindingsOf(snapshot).find((binding) => binding.startsWith("src/main.c"));
  };
  const guessed = await headerAfter({ "build/log": "" });
  expect(await headerAfter({ "build/compile_commands.json": database("two words") })).toContain("two words/config.h");
  expect(await headerAfter({ "build/compile_commands.json": database("one") })).toContain("one/config.h");
  expect(await headerAfter({ ".graftignore": "build/" })).toBe(guessed);
  expect(await headerAfter({ "compile_commands.json": database("two words") })).toContain("two words/config.h");
  rmSync(`${root}/compile_commands.json`);
  expect(await headerAfter({})).toBe(guessed);
});

test("an index that follows edits equals a cold one", async () => {
  const files = splitFixture(C + PLATFORMS + CPP + NAMESPACES + TWO_CONFIGS);
  const root = makeRepo(files);
  const workspace = open(root);
  await workspace.snapshot();
  const replace = (path: string, old: string, now: string) => ({ [path]: files[path].replace(old, now) });
  for (const edit of [
    replace("include/lib/api.h", '#include "base.h"', ""),
    replace("include/lib/api.h", "", ""),
    replace("include/lib/base.h", "->job", "->stack"),
    replace("win.c", "poll_once", "other"),
    replace("os.h", '#include "inline.h"', ""),
    replace("motor.cc", "Gear* gear)", "char* gear)"),
    replace("gear.h", "namespace parts", "namespace spares"),
    replace("all.h", "geo", "map"),
    { "mac.c": '#include "os.h"\nint poll_once(void) { return 4; }\n' },
    { "compile_commands.json": '[{ "directory": ".", "file": "src/main.c", "command": "cc -Ione" }]' },
  ]) {
    writeFiles(root, edit);
    await expectSameAsCold(await workspace.snapshot(), root);
  }
});
