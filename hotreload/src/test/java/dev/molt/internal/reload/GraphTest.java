package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Component;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every field comes along, and every reference to a replaced object is mended. */
class GraphTest extends LiveGameTest {
    private static final String TYPES = """
            static class Item implements Comparable<Item> { final int id; Item(int id) { this.id = id; }
                public int compareTo(Item other) { return id - other.id; } }
            static class ById implements Comparator<Item> { public int compare(Item x, Item y) { return y.id - x.id; } }
            record Key(int id, List<Item> items) {}
            enum Mood { CALM, ANGRY { public String toString() { return "grr"; } } }
            static <T extends Collection<Item>> T with(T c, Item... items) { c.addAll(List.of(items)); return c; }
            static <K, T extends Map<K, Item>> T put(T map, K key, Item item) { map.put(key, item); return map; }
            """;

    /** Runs the set-up once, reloads twice, and wants the check to hold before and after each. */
    private void assertSurvives(String members, String setUp, String check) {
        game.script(
                        "A",
                        TYPES + "Item a = new Item(1), b = new Item(2); boolean ok;\n" + members
                                + "\npublic void start() { " + setUp
                                + " }\npublic void update(float dt) { ok = false; ok = " + check + "; }")
                .play("A");
        for (int reloads = 0; reloads < 3; reloads++) {
            assertThat(game.suspended()).isEmpty();
            assertThat(game.get("A.ok")).as("after %d reloads", reloads).isEqualTo(true);
            if (reloads < 2) {
                game.touch("A").step(1);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "with(new ArrayList<>(), a, b)",
                "with(new LinkedList<>(), a, b)",
                "with(new ArrayDeque<>(), a, b)",
                "with(new Stack<>(), a, b)",
                "with(new HashSet<>(), a, b)",
                "with(new LinkedHashSet<>(), a, b)",
                "with(new TreeSet<>(), a, b)",
                "with(new TreeSet<>(new ById()), a, b)",
                "with(new TreeSet<>(new ById().reversed()), a, b)",
                "with(new TreeSet<>(Comparator.comparing((Item i) -> -i.id)), a, b)",
                "with(new PriorityQueue<>(new ById()), a, b)",
                "with(new CopyOnWriteArrayList<>(), a, b)",
                "with(new CopyOnWriteArraySet<>(), a, b)",
                "with(new ConcurrentLinkedQueue<>(), a, b)",
                "with(new ConcurrentSkipListSet<>(), a, b)",
                "with(new ArrayBlockingQueue<>(2), a, b)",
                "with(ConcurrentHashMap.newKeySet(), a, b)",
                "with(Collections.newSetFromMap(new WeakHashMap<>()), a, b)",
                "List.of(a, b)",
                "Set.of(a, b)",
                "List.of(a, a, b).subList(1, 3)",
                "java.util.stream.Stream.of(a, b).toList()",
                "Arrays.asList(a, b)",
                "Collections.unmodifiableList(with(new ArrayList<>(), a, b))",
                "Collections.synchronizedSet(with(new HashSet<>(), a, b))",
                "Collections.checkedList(with(new ArrayList<>(), a, b), Item.class)",
                "Collections.unmodifiableCollection(List.of(a, b))",
                "with(new ArrayList<>(), a, a, b).subList(1, 3)",
                "Map.of(1, a, 2, b).values()",
                "put(put(new HashMap<>(), a, a), b, b).keySet()",
                "put(put(new TreeMap<>(), 1, a), 2, b).headMap(3).values()",
                "new ArrayList<>() {{ add(a); add(b); }}",
            })
    void everyStandardCollectionHoldsTheNewObjects(String collection) {
        assertSurvives(
                "Collection<Item> items; String order; String order() { return items.stream().map(i -> i.id).toList().toString(); }",
                "items = " + collection + "; order = order();",
                "items.size() == 2 && items.contains(a) && items.contains(b) && order().equals(order)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "new HashMap<>()",
                "new TreeMap<>()",
                "new TreeMap<>(new ById())",
                "new ConcurrentHashMap<>()",
                "new Hashtable<>()",
                "new IdentityHashMap<>()",
                "new ConcurrentSkipListMap<>(new ById())",
                "Collections.synchronizedMap(new LinkedHashMap<>())"
            })
    void mapsKeepTheirAliasesAndLiveViews(String map) {
        assertSurvives(
                "Map<Item, Item> map, alias, shown; Set<Item> keys; Collection<Item> values;"
                        + "boolean live() { Item c = new Item(3); map.put(c, c); boolean seen = keys.contains(c) && values.contains(c) && shown.get(c) == c; map.remove(c); return seen; }",
                "alias = map = " + map
                        + "; map.put(a, b); keys = map.keySet(); values = map.values(); shown = Collections.unmodifiableMap(map);",
                "alias == map && map.get(a) == b && keys.contains(a) && live()");
    }

    @Test
    void enumContainersFollowTheirEnumEvenWhenEmpty() {
        assertSurvives(
                "EnumMap<Mood, Item> map = new EnumMap<>(Mood.class), none = new EnumMap<>(Mood.class); Set<Mood> keys = none.keySet();"
                        + "EnumSet<Mood> set = EnumSet.of(Mood.ANGRY), empty = EnumSet.noneOf(Mood.class); Map<Mood, Item> hashed = new HashMap<>();"
                        + "Set<Mood> shown = Collections.unmodifiableSet(empty), alone = Collections.unmodifiableSet(EnumSet.of(Mood.CALM));",
                "map.put(Mood.ANGRY, a); hashed.put(Mood.CALM, b);",
                "map.get(Mood.ANGRY) == a && set.contains(Mood.ANGRY) && hashed.get(Mood.CALM) == b && alone.contains(Mood.CALM) && empty.add(Mood.CALM) && shown.contains(Mood.CALM) && empty.remove(Mood.CALM)"
                        + " && none.put(Mood.CALM, a) == null && keys.remove(Mood.CALM) && none.isEmpty()");
    }

    @Test
    void holdersAreMended() {
        assertSurvives(
                "Optional<Item> maybe; AtomicReference<Item> atomic; Item[][] grid; Object[] mixed; Class<?> type = Item[].class; Map.Entry<Item, Item> pair;"
                        + "java.lang.ref.WeakReference<Item> weak; static ThreadLocal<Item> local = ThreadLocal.withInitial(() -> new Item(0)); Map<Item, List<Item>> fixed;",
                "maybe = Optional.of(a); atomic = new AtomicReference<>(a); grid = new Item[][] {{a}, null}; mixed = new Object[] {grid, null, this}; mixed[1] = mixed;"
                        + "pair = Map.entry(a, b); weak = new java.lang.ref.WeakReference<>(a); local.set(b); fixed = Map.of(a, List.of(b));",
                "maybe.get() == a && atomic.get() == a && grid[0][0] == a && mixed[0] == grid && mixed[1] == mixed && mixed[2] == this && type == Item[].class"
                        + " && pair.getValue() == b && weak.get() == a && local.get() == b && fixed.get(a).get(0) == b");
    }

    @Test
    void keysAreFilledBeforeTheyAreHashedEvenInCycles() {
        assertSurvives(
                "static class Town { final String name; Set<Town> roads = new HashSet<>(); Set<Town> fixed; Town(String name) { this.name = name; }"
                        + " public int hashCode() { return name.hashCode(); } public boolean equals(Object o) { return ((Town) o).name.equals(name); } }"
                        + " Town x = new Town(\"x\"), y = new Town(\"y\"); Map<Key, Set<Set<Item>>> nested = new HashMap<>();",
                "x.roads.add(y); y.roads.add(x); x.fixed = Set.of(x, y); y.fixed = Set.of(x); nested.put(new Key(1, List.of(a)), new HashSet<>(Set.of(new HashSet<>(Set.of(b)))));",
                "x.roads.contains(y) && y.roads.contains(x) && x.fixed.contains(y) && y.fixed.contains(x) && nested.get(new Key(1, List.of(a))).contains(Set.of(b))");
    }

    @Test
    void innerObjectsStaticsAndForeignObjectsKeepTheirIdentity() {
        assertSurvives(
                "class Inner { A outer() { return A.this; } } Inner inner = new Inner(); static A only; static final List<Item> ALL = new ArrayList<>();"
                        + "private final transient Random dice = new Random(); int diceId; static int made; int serial = ++made;"
                        + "interface Shared { List<Item> BAG = new ArrayList<>(); Item FIRST = new Item(9); } Item first;",
                "only = this; ALL.add(a); diceId = System.identityHashCode(dice); Shared.BAG.add(b); first = Shared.FIRST;",
                "inner.outer() == this && only == this && ALL.get(0) == a && diceId == System.identityHashCode(dice) && made == 1 && serial == 1"
                        + " && Shared.BAG.get(0) == b && first == Shared.FIRST");
    }

    @Test
    void subclassesOfJdkClassesKeepWhatTheyInherit() {
        assertSurvives(
                "static class Counted extends ArrayList<Item> { int adds; public boolean add(Item i) { adds++; return super.add(i); } }"
                        + "static class Recent extends LinkedHashMap<Item, Item> { Recent() { super(4, 0.75f, true); }"
                        + " protected boolean removeEldestEntry(Map.Entry<Item, Item> e) { return size() > 2; } }"
                        + "static class Oops extends RuntimeException { Oops() { super(\"why\"); } }"
                        + "Counted counted = new Counted(); Recent recent = new Recent(); Oops oops = new Oops();"
                        + "boolean readingReorders() { Item oldest = recent.keySet().iterator().next(); recent.get(oldest); return recent.keySet().iterator().next() != oldest; }",
                "counted.add(a); recent.put(a, b); recent.put(b, a);",
                "counted.get(0) == a && counted.adds == 1 && recent.get(a) == b && readingReorders() && oops.getMessage().equals(\"why\")");
    }

    @Test
    void aLibrarysContainersAreMendedAndRehashed() throws IOException {
        game.library(com.badlogic.gdx.utils.Array.class);
        assertSurvives(
                "com.badlogic.gdx.utils.Array<Item> list = new com.badlogic.gdx.utils.Array<>(Item.class);"
                        + "com.badlogic.gdx.utils.ObjectMap<Object, Item> table = new com.badlogic.gdx.utils.ObjectMap<>();",
                "list.add(a); table.put(a, b); table.put(Mood.ANGRY, a); table.put(Item.class, b);",
                "list.items[0] == a && table.get(a) == b && table.get(Mood.ANGRY) == a && table.get(Item.class) == b");
    }

    @Test
    void deepDataNeedsNoStack() {
        assertSurvives(
                "static class Link { Link next; } Link chain; Object nest;"
                        + "int length() { int n = 0; for (Link l = chain; l != null; l = l.next) n++; return n; }"
                        + "Object core() { Object o = nest; while (o instanceof List<?> l) o = l.get(0); return o; }",
                "nest = a; for (int i = 0; i < 200_000; i++) { Link l = new Link(); l.next = chain; chain = l; nest = List.of(nest); }",
                "length() == 200_000 && core() == a");
    }

    @Test
    void aScriptThatStaysSeesTheNewObjectWhereverItHoldsIt() {
        game.source("Target", "public interface Target { int rev(); }")
                .source(
                        "Enemy",
                        "public class Enemy extends Component implements Target { public int rev() { return 1; } }")
                .script("Turret", """
                        record Lock(Target target) {}
                        static Object last; final List<Lock> locks = new ArrayList<>(); Component raw; IntSupplier captured; Target[] array; int sum;
                        public void start() { Target t = world().first(Target.class);
                            last = t; raw = (Component) t; locks.add(new Lock(t)); captured = () -> t.rev(); array = new Target[] {t}; }
                        public void update(float dt) {
                            sum = ((Target) last).rev() + ((Target) raw).rev() + locks.get(0).target().rev() + captured.getAsInt() + array[0].rev(); }
                        """)
                .play("Enemy", "Turret");
        Component turret = game.component("Turret");
        assertThat(game.change("Enemy", "return 1", "return 10").step(1).get("Turret.sum"))
                .isEqualTo(50);
        assertThat(game.component("Turret")).isSameAs(turret);
    }

    @ParameterizedTest
    @ValueSource(strings = {"WeakHashMap", "Hashtable", "HashMap", "ConcurrentHashMap"})
    void keysThatShareABucketKeepTheirOrder(String kind) {
        assertSurvives(
                "List<Item> held = new ArrayList<>(); Map<Item, Item> map = new %s<>(); Set<Item> set = Collections.newSetFromMap(new %<s<>());"
                                .formatted(kind)
                        + " String order; String order() { return java.util.stream.Stream.concat(map.values().stream(), set.stream()).map(i -> i.id).toList().toString(); }",
                "for (int i = 0; i < 40; i++) { Item item = new Item(i); held.add(item); map.put(item, item); set.add(item); } order = order();",
                "order().equals(order) && set.containsAll(held) && held.stream().allMatch(item -> map.get(item) == item)");
    }
}
