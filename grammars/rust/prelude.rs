// As much of the standard library as it takes to follow a repo's own types through it. `__ok` is what `?` and the
// patterns `Some` and `Ok` give, `__item` what iterating yields, and `__at` what indexing gives.

trait Option<T> {
    const __ok: T;
    const __item: T;
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self) -> T;
    fn unwrap_or_else(self) -> T;
    fn unwrap_or_default(self) -> T;
    fn get_or_insert_with(self) -> T;
    fn get_or_insert(self) -> T;
    fn insert(self) -> T;
    fn replace(self) -> Option<T>;
    fn into_iter(self) -> Iterator<T>;
    fn flatten(self) -> T;
    fn is_none_or(self, test: fn(T));
    fn as_deref_mut(self) -> Option<T>;
    fn as_deref(self) -> Option<T>;
    fn take(self) -> Option<T>;
    fn cloned(self) -> Option<T>;
    fn copied(self) -> Option<T>;
    fn or(self) -> Option<T>;
    fn or_else(self) -> Option<T>;
    fn ok_or(self) -> Result<T>;
    fn ok_or_else(self) -> Result<T>;
    fn context(self) -> Result<T>;
    fn with_context(self) -> Result<T>;
    fn iter(self) -> Iterator<T>;
    fn filter(self, keep: fn(T)) -> Option<T>;
    fn is_some_and(self, test: fn(T));
    fn map<U>(self, change: fn(T) -> U) -> Option<U>;
    fn and_then<U>(self, change: fn(T) -> U) -> U;
    fn map_or<D, U>(self, default: D, change: fn(T) -> U) -> U;
    fn map_or_else<D, U>(self, default: D, change: fn(T) -> U) -> U;
}
fn Some<T>(value: T) -> Option<T>;

trait Result<T, E> {
    const __ok: T;
    const __err: E;
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self) -> T;
    fn unwrap_or_else(self, recover: fn(E)) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_err(self) -> E;
    fn ok(self) -> Option<T>;
    fn err(self) -> Option<E>;
    fn context(self) -> Result<T>;
    fn with_context(self) -> Result<T>;
    fn map<U>(self, change: fn(T) -> U) -> Result<U, E>;
    fn map_err<F>(self, change: fn(E) -> F) -> Result<T, F>;
    fn and_then<U>(self, change: fn(T) -> U) -> U;
}
fn Ok<T>(value: T) -> Result<T>;

trait Iterator<T> {
    const __item: T;
    fn next(self) -> Option<T>;
    fn peek(self) -> Option<T>;
    fn last(self) -> Option<T>;
    fn nth(self) -> Option<T>;
    fn into_iter(self) -> Iterator<T>;
    fn rev(self) -> Iterator<T>;
    fn skip(self) -> Iterator<T>;
    fn take(self) -> Iterator<T>;
    fn chain(self) -> Iterator<T>;
    fn cloned(self) -> Iterator<T>;
    fn copied(self) -> Iterator<T>;
    fn peekable(self) -> Iterator<T>;
    fn by_ref(self) -> Iterator<T>;
    fn try_for_each(self, visit: fn(T));
    fn max_by(self, compare: fn(T, T)) -> Option<T>;
    fn min_by(self, compare: fn(T, T)) -> Option<T>;
    fn enumerate(self) -> Iterator<(usize, T)>;
    fn zip<U>(self, other: Iterator<U>) -> Iterator<(T, U)>;
    fn filter(self, keep: fn(T)) -> Iterator<T>;
    fn take_while(self, keep: fn(T)) -> Iterator<T>;
    fn skip_while(self, drop: fn(T)) -> Iterator<T>;
    fn find(self, test: fn(T)) -> Option<T>;
    fn max_by_key(self, key: fn(T)) -> Option<T>;
    fn min_by_key(self, key: fn(T)) -> Option<T>;
    fn position(self, test: fn(T));
    fn any(self, test: fn(T));
    fn all(self, test: fn(T));
    fn for_each(self, visit: fn(T));
    fn map<U>(self, change: fn(T) -> U) -> Iterator<U>;
    fn filter_map<U>(self, change: fn(T) -> Option<U>) -> Iterator<U>;
    fn flat_map<U>(self, change: fn(T) -> Iterator<U>) -> Iterator<U>;
    fn find_map<U>(self, change: fn(T) -> U) -> U;
    fn fold<U>(self, initial: U, step: fn(U, T)) -> U;
    fn collect(self) -> Vec<T>;
}
type IntoIterator<T> = Iterator<T>;
type DoubleEndedIterator<T> = Iterator<T>;
type ExactSizeIterator<T> = Iterator<T>;

trait Vec<T> {
    const __item: T;
    const __at: T;
    fn new() -> Vec<T>;
    fn with_capacity() -> Vec<T>;
    fn iter(self) -> Iterator<T>;
    fn iter_mut(self) -> Iterator<T>;
    fn into_iter(self) -> Iterator<T>;
    fn drain(self) -> Iterator<T>;
    fn as_slice(self) -> Vec<T>;
    fn to_vec(self) -> Vec<T>;
    fn get(self) -> Option<T>;
    fn get_mut(self) -> Option<T>;
    fn first(self) -> Option<T>;
    fn last(self) -> Option<T>;
    fn last_mut(self) -> Option<T>;
    fn pop(self) -> Option<T>;
    fn pop_front(self) -> Option<T>;
    fn pop_back(self) -> Option<T>;
    fn front(self) -> Option<T>;
    fn back(self) -> Option<T>;
    fn first_mut(self) -> Option<T>;
    fn swap_remove(self) -> T;
    fn sort_unstable_by_key(self, key: fn(T));
    fn sort_unstable_by(self, compare: fn(T, T));
    fn remove(self) -> T;
    fn retain(self, keep: fn(T));
    fn sort_by(self, compare: fn(T, T));
    fn sort_by_key(self, key: fn(T));
}
type VecDeque<T> = Vec<T>;
type HashSet<T> = Vec<T>;
type BTreeSet<T> = Vec<T>;

trait HashMap<K, V> {
    const __item: (K, V);
    const __at: V;
    fn new() -> HashMap<K, V>;
    fn get(self) -> Option<V>;
    fn get_mut(self) -> Option<V>;
    fn remove(self) -> Option<V>;
    fn entry(self) -> MapEntry<V>;
    fn iter(self) -> Iterator<(K, V)>;
    fn iter_mut(self) -> Iterator<(K, V)>;
    fn into_iter(self) -> Iterator<(K, V)>;
    fn keys(self) -> Iterator<K>;
    fn values(self) -> Iterator<V>;
    fn values_mut(self) -> Iterator<V>;
}
type BTreeMap<K, V> = HashMap<K, V>;
trait MapEntry<V> {
    fn or_default(self) -> V;
    fn or_insert(self) -> V;
    fn or_insert_with(self) -> V;
}

// A pointer is taken for what it points at.
trait Box<T> {
    type Target = T;
    fn new(value: T) -> T;
    fn pin(value: T) -> T;
    fn clone(value: T) -> T;
    fn leak(value: T) -> T;
    fn into_raw(value: T) -> T;
    fn from_raw(value: T) -> T;
    fn new_unchecked(value: T) -> T;
}
trait Pin<T> {
    type Target = T;
    fn new(value: T) -> Pin<T>;
    fn new_unchecked(value: T) -> Pin<T>;
    fn get_mut(self) -> T;
    fn get_ref(self) -> T;
    fn get_unchecked_mut(self) -> T;
}
trait NonNull<T> {
    fn new_unchecked(value: T) -> NonNull<T>;
    fn from(value: T) -> NonNull<T>;
    fn as_ref(self) -> T;
    fn as_mut(self) -> T;
    fn as_ptr(self) -> T;
}
trait LocalKey<T> {
    fn with<U>(self, read: fn(T) -> U) -> U;
    fn try_with<U>(self, read: fn(T) -> U) -> Result<U>;
}
trait Weak<T> {
    fn upgrade(self) -> Option<T>;
}
trait Poll<T> {
    const __ok: T;
}
type Rc<T> = Box<T>;
type Arc<T> = Box<T>;
type ManuallyDrop<T> = Box<T>;
type RwLockReadGuard<T> = Box<T>;
type RwLockWriteGuard<T> = Box<T>;
type Cow<T> = Box<T>;
type LazyLock<T> = Box<T>;
type MutexGuard<T> = Box<T>;
type Ref<T> = Box<T>;
type RefMut<T> = Box<T>;

trait RefCell<T> {
    fn new(value: T) -> RefCell<T>;
    fn borrow(self) -> T;
    fn borrow_mut(self) -> T;
    fn get(self) -> T;
    fn get_mut(self) -> T;
    fn into_inner(self) -> T;
}
type Cell<T> = RefCell<T>;
type UnsafeCell<T> = RefCell<T>;
trait Mutex<T> {
    fn new(value: T) -> Mutex<T>;
    fn lock(self) -> Result<T>;
    fn read(self) -> Result<T>;
    fn write(self) -> Result<T>;
}
type RwLock<T> = Mutex<T>;
trait OnceLock<T> {
    fn get(self) -> Option<T>;
    fn get_or_init(self) -> T;
}
type OnceCell<T> = OnceLock<T>;
trait Receiver<T> {
    const __item: T;
    fn recv(self) -> Result<T>;
}
trait Into<T> {
    fn into(self) -> T;
}
trait AsRef<T> {
    fn as_ref(self) -> T;
}
type Future<T> = T;
fn take<T>(place: T) -> T;
fn replace<T>(place: T) -> T;

trait String {}
trait Default {}
fn Err();
fn drop();
const None: Option<()>;
