// As much of the standard library as it takes to follow a repo's own types through it and to tell overloads apart.
// `$element` is what iterating yields. A primitive is its wrapper, which extends those that it widens to.

class Number {}
class Double extends Number {}
class Float extends Double {}
class Long extends Float {}
class Integer extends Long {}
class Short extends Integer {}
class Byte extends Short {}
class Character extends Integer {}
class Boolean {}
interface CharSequence {}
class String implements CharSequence, Comparable<String> {
  String trim();
  String substring();
  String replace();
  String toLowerCase();
  static String format();
  static String valueOf();
  int length();
}
class StringBuilder implements CharSequence, Appendable {
  StringBuilder append();
  String toString();
}
interface Appendable {}
interface Comparable<T> {}
interface Type {}
class Class<T> implements Type {
  T cast();
}
class $Array<T> {
  T $element;
}

interface Function<T, R> { R apply(T value); }
interface UnaryOperator<T> { T apply(T value); }
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface Predicate<T> { boolean test(T value); }
interface Supplier<T> { T get(); }
interface Callable<T> { T call(); }
interface Comparator<T> { int compare(T first, T second); }

interface Iterator<T> { T next(); }
interface Iterable<T> {
  T $element;
  Iterator<T> iterator();
  void forEach(Consumer<T> action);
}
interface Collection<T> extends Iterable<T> {
  Stream<T> stream();
  Stream<T> parallelStream();
  boolean removeIf(Predicate<T> test);
  int size();
}
interface List<T> extends Collection<T> {
  static <U> List<U> of(U... items);
  static <U> List<U> copyOf(Collection<U> items);
  T get();
  T getFirst();
  T getLast();
  T remove();
  List<T> subList();
  void sort(Comparator<T> order);
}
interface Set<T> extends Collection<T> {
  static <U> Set<U> of(U... items);
}
interface Queue<T> extends Collection<T> {
  T peek();
  T poll();
  T pop();
  T take();
}
interface Deque<T> extends Queue<T> {
  T peekFirst();
  T peekLast();
  T removeFirst();
  T removeLast();
}
class ArrayList<T> implements List<T> { ArrayList(Collection<T> items) {} }
class LinkedList<T> implements List<T>, Deque<T> {}
class CopyOnWriteArrayList<T> implements List<T> {}
class Stack<T> implements List<T>, Queue<T> {}
class ArrayDeque<T> implements Deque<T> {}
class PriorityQueue<T> implements Queue<T> {}
class HashSet<T> implements Set<T> { HashSet(Collection<T> items) {} }
class LinkedHashSet<T> implements Set<T> {}
class TreeSet<T> implements Set<T> {}

interface Map<K, V> {
  V get();
  V getOrDefault();
  V put();
  V remove();
  V computeIfAbsent();
  Set<K> keySet();
  Collection<V> values();
  Set<Entry<K, V>> entrySet();
  void forEach(BiConsumer<K, V> action);
  interface Entry<A, B> {
    A getKey();
    B getValue();
  }
}
interface ConcurrentMap<K, V> extends Map<K, V> {}
class HashMap<K, V> implements Map<K, V> {}
class LinkedHashMap<K, V> implements Map<K, V> {}
class TreeMap<K, V> implements Map<K, V> {}
class EnumMap<K, V> implements Map<K, V> {}
class ConcurrentHashMap<K, V> implements ConcurrentMap<K, V> {}

interface Stream<T> {
  static <U> Stream<U> of(U... items);
  Stream<T> filter(Predicate<T> test);
  Stream<T> sorted(Comparator<T> order);
  Stream<T> distinct();
  Stream<T> limit();
  <R> Stream<R> map(Function<T, R> change);
  <R> Stream<R> flatMap(Function<T, Stream<R>> change);
  void forEach(Consumer<T> action);
  boolean anyMatch(Predicate<T> test);
  boolean allMatch(Predicate<T> test);
  boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst();
  Optional<T> findAny();
  List<T> toList();
}
class Optional<T> {
  static <U> Optional<U> of(U value);
  static <U> Optional<U> ofNullable(U value);
  T get();
  T orElse();
  T orElseGet();
  T orElseThrow();
  Optional<T> filter(Predicate<T> test);
  <R> Optional<R> map(Function<T, R> change);
  <R> Optional<R> flatMap(Function<T, Optional<R>> change);
  void ifPresent(Consumer<T> action);
}
interface Future<T> { T get(); }
class CompletableFuture<T> implements Future<T> {
  T join();
  <R> CompletableFuture<R> thenApply(Function<T, R> change);
}
class AtomicReference<T> { T get(); }
class ThreadLocal<T> { T get(); }
class WeakReference<T> { T get(); }
class Objects { static <T> T requireNonNull(T value); }
class Arrays {
  static <T> List<T> asList(T... items);
  static <T> Stream<T> stream(T[] items);
}
