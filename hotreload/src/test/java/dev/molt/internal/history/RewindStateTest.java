package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Component;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.graph.access.OpenField;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What goes back in time, and what is left alone. */
class RewindStateTest extends TimeTest {
    /** Each is a name, members, and statements for {@code update} that assign {@code s}. The frame's number is {@code n}. */
    private static final String KINDS = """
            statics and helpers ¦ static int total; static class Box { private double v; Box next; } final Box box = new Box(); static final int[] CELLS = new int[300];
                ¦ total += n; box.v += 0.5; box.next = n % 2 == 0 ? box : null; CELLS[n % 7]++; s = total + " " + box.v + (box.next == null) + CELLS[1];
            a class that is first used later ¦ static class Late { static int count = 5; static final List<Integer> ALL = new ArrayList<>(List.of(1)); }
                ¦ if (n > 8) { Late.ALL.add(Late.count++); s = Late.ALL.toString(); }
            a generator in a class that is first used later ¦ static class Dice { static final Random OWN = new Random(); }
                ¦ if (n > 8) s += Dice.OWN.nextInt(99) + " " + new Random().nextInt(99);
            an enum's fields ¦ enum Side { LEFT, RIGHT; int score; } Side side;
                ¦ if (n > 4) { side = Side.values()[n % 2]; switch (side) { case LEFT -> side.score++; case RIGHT -> side.score += 3; } s = side + "" + side.score; }
            collections and their order ¦ Map<Integer, Integer> recent = new LinkedHashMap<>(4, 1, true); Deque<Integer> line = new ArrayDeque<>(); TreeSet<Integer> sorted = new TreeSet<>(); Queue<Integer> heap = new PriorityQueue<>(); StringBuilder text = new StringBuilder(); BitSet bits = new BitSet();
                ¦ recent.merge(n * n % 5, 1, Integer::sum); line.push(n); if (n % 3 == 0) line.pollLast(); sorted.add(n * 7 % 31); heap.add(-n % 9); text.append(n); bits.flip(n * 5 % 90); s = "" + recent + line + sorted + heap + text + bits;
            concurrent containers ¦ Map<Integer, Integer> map = new java.util.concurrent.ConcurrentHashMap<>(); List<Integer> list = new java.util.concurrent.CopyOnWriteArrayList<>(); java.util.concurrent.atomic.AtomicLong sum = new java.util.concurrent.atomic.AtomicLong();
                ¦ map.merge(n % 5, n, Integer::sum); list.add(n); s = "" + map + list + sum.addAndGet(n);
            images ¦ java.awt.image.BufferedImage ground = new java.awt.image.BufferedImage(4, 1, 1), mask = new java.awt.image.BufferedImage(80, 1, 10); java.awt.Graphics2D pen = mask.createGraphics();
                ¦ ground.setRGB(0, 0, ground.getRGB(0, 0) + 1); pen.translate(1, 0); pen.fillRect(0, 0, 1, 1); s = ground.getRGB(0, 0) + Arrays.toString(mask.getRaster().getPixels(0, 0, 80, 1, (int[]) null));
            buffers ¦ java.nio.ByteBuffer direct = java.nio.ByteBuffer.allocateDirect(99); java.nio.FloatBuffer view = java.nio.ByteBuffer.allocateDirect(8).asFloatBuffer(); java.nio.IntBuffer heap = java.nio.ByteBuffer.allocate(4).asIntBuffer();
                ¦ direct.put((byte) n); view.put(0, view.get(0) + 1); heap.put(0, heap.get(0) + 2); s = direct.position() + " " + direct.get(40) + view.get(0) + heap.get(0);
            streams in memory ¦ java.io.ByteArrayOutputStream bytes = new java.io.ByteArrayOutputStream(); java.io.DataOutputStream out = new java.io.DataOutputStream(bytes); java.io.BufferedReader lines = new java.io.BufferedReader(new java.io.InputStreamReader(new java.io.ByteArrayInputStream("a.b.c.".repeat(99).getBytes())), 4); Scanner words = new Scanner("1 2 3 ".repeat(99)); java.io.StringWriter text = new java.io.StringWriter();
                ¦ try { out.writeInt(n); text.write(lines.read()); } catch (java.io.IOException e) { throw new Error(e); } s = bytes.size() + " " + out.size() + text + words.nextInt();
            iterators of streams ¦ Iterator<Integer> powers = java.util.stream.Stream.iterate(1, x -> x * 3).iterator(); PrimitiveIterator.OfInt evens = java.util.stream.IntStream.range(0, 999).filter(x -> x % 2 == 0).iterator(); Iterator<Integer> rolls = new Random(1).ints(0, 6).boxed().limit(999).iterator();
                ¦ s = powers.next() + " " + evens.nextInt() + " " + rolls.next();
            other objects of the JDK ¦ java.util.regex.Matcher match = java.util.regex.Pattern.compile(".").matcher("abc".repeat(99)); java.util.zip.CRC32 crc = new java.util.zip.CRC32(); Calendar day = new GregorianCalendar(2000, 0, 1); static final ThreadLocal<int[]> LOCAL = ThreadLocal.withInitial(() -> new int[1]);
                ¦ match.find(); crc.update(n); day.add(Calendar.DATE, 1); s = match.start() + " " + crc.getValue() + day.get(Calendar.DAY_OF_YEAR) + (n > 5 ? LOCAL.get()[0]++ : 0);
            a proxy's handler ¦ java.util.function.IntSupplier proxy = (java.util.function.IntSupplier) java.lang.reflect.Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {java.util.function.IntSupplier.class}, new java.lang.reflect.InvocationHandler() { int calls; public Object invoke(Object o, java.lang.reflect.Method m, Object[] a) { return calls++; } });
                ¦ s = "" + proxy.getAsInt();
            word breaks ¦ java.text.BreakIterator words = java.text.BreakIterator.getWordInstance();
                ¦ if (n == 1) words.setText("a bc ".repeat(99)); s = "" + words.next();
            the order of maps that grow ¦ Map<Integer, Integer> shared = new java.util.concurrent.ConcurrentHashMap<>(), small = new java.util.concurrent.ConcurrentHashMap<>(2), weak = new WeakHashMap<>(); Set<Integer> keys = java.util.concurrent.ConcurrentHashMap.newKeySet();
                ¦ shared.put(n * 8, n); if (n > 4) small.put(n * 7, n); weak.put(n * 37 % 128, n); keys.add(n * 7); if (n == 50) keys.clear(); s = "" + shared + small + weak + keys;
            the order of identity hashes ¦ static class Mob { int id; } Set<Mob> mobs = new HashSet<>(); Set<Actor> actors = new HashSet<>();
                ¦ Mob mob = new Mob(); mob.id = n; mobs.add(mob); actors.add(world().spawn("x" + n)); s = mobs.stream().map(m -> m.id).toList() + "" + actors.stream().map(Actor::name).toList();
            bindings, timers and lerpers ¦ int ticks, shots; float glide; boolean rang; public void start() { TickHandle h = ticker().bind(this, dt -> ticks++); ticker().after(this, 0.6, h::unbind); ticker().every(this, 0.1, () -> shots++); Lerper.of(0, 9).over(0.3).yoyo().onUpdate(v -> glide = v).onComplete(() -> rang = true).start(this); }
                ¦ s = ticks + " " + shots + " " + glide + rang + world().time();
            every generator ¦ Random own = new Random(); java.util.concurrent.ThreadLocalRandom local = java.util.concurrent.ThreadLocalRandom.current(); Random widened = local; java.util.random.RandomGenerator modern = java.util.random.RandomGeneratorFactory.of("Xoshiro256PlusPlus").create(1);
                ¦ List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5)); Collections.shuffle(cards); s = cards + " " + world().random().nextInt() + own.nextGaussian() + widened.nextGaussian() + Math.random() + new Random().nextInt() + java.util.concurrent.ThreadLocalRandom.current().nextInt() + modern.nextInt();
            the camera and the game's own pause ¦ public boolean runsWhilePaused() { return true; }
                ¦ world().camera().position().x += n; world().camera().setZoom(world().camera().zoom() * 1.01f); if (n % 9 == 0) world().setPaused(!world().paused()); s = world().camera().position().x + " " + world().camera().zoom() + world().time();
            actors, their ids and their parents ¦ List<Actor> made = new ArrayList<>();
                ¦ Actor child = world().spawn("c"); child.setParent(made.isEmpty() ? actor() : made.get(0)); child.scale().x = n; made.add(child); if (n % 7 == 0) made.remove(0).destroy(); made.removeIf(each -> !each.alive()); s = made.stream().map(each -> each.hashCode() + " " + each.scale().x).toList() + "" + actor().children().size();
            """;

    /** All kinds run in one game, as one script each. */
    @Test
    void everyKindOfStateGoesBackAndPlaysTheSameAgain() {
        String[] kinds = KINDS.strip().split("\n(?! )");
        StringBuilder all = new StringBuilder();
        for (int i = 0; i < kinds.length; i++) {
            String[] parts = kinds[i].split("¦");
            editor.script(
                    "K" + i,
                    "int n; String s = \"\"; %s public void update(float dt) { n++; %s }"
                            .formatted(parts[1], parts[2]));
            all.append("all.put(\"%s\", actor().get(K%d.class).s);".formatted(parts[0].strip(), i));
        }
        begin("Map<String, String> all = new TreeMap<>(); public boolean runsWhilePaused() { return true; }"
                + " public void lateUpdate(float dt) { " + all + " }");
        IntStream.range(0, kinds.length).forEach(i -> editor.run("attach a K" + i));

        assertGoesBack("a.A.all");
        assertThat(result("get a.A.all"))
                .hasSize(kinds.length)
                .noneMatch(value -> value.asText().isEmpty());
        assertThat(result("status").get("suspended")).isEmpty();
    }

    /** These make each frame meet the outside, so in the game above, they would keep all frames from being run again. */
    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            javax.swing.undo.UndoManager edits = new javax.swing.undo.UndoManager(); ¦ edits.addEdit(new javax.swing.undo.AbstractUndoableEdit()); s = edits.toString().split("hasBeenDone").length;
            java.lang.ref.SoftReference<int[]> cached = new java.lang.ref.SoftReference<>(new int[1]); ¦ s = ++cached.get()[0];
            """)
    void anotherFutureBeginsWithTheStateOfThePast(String members, String statements) {
        begin("int s; %s public void update(float dt) { %s }".formatted(members, statements));
        long then = number("a.A.s", "step 6");
        assertThat(number("a.A.s", "step 6", "seek 5", "key x down", "step")).isEqualTo(then);
    }

    @Test
    void aChangeOfSceneGoesBackWithoutAnyHook() throws IOException {
        Path calls = Files.createFile(folder.resolve("calls"));
        String hooks = Stream.of("onCreated", "start", "onStopped", "onDestroyed", "beforeReload", "afterReload")
                .map(hook -> "public void %s() { Calls.note(\"%s\"); }".formatted(hook, hook))
                .collect(Collectors.joining());
        editor.script("Calls", """
                        static void note(String hook) { try { java.nio.file.Files.writeString(java.nio.file.Path.of(java.net.URI.create("%s")),
                            hook + " ", java.nio.file.StandardOpenOption.APPEND); } catch (java.io.IOException e) { throw new Error(e); } }
                        """.formatted(calls.toUri())).script("B", hooks).write("scenes/two.json", """
                        {"actors": [{"name": "b", "components": [{"script": "B"}]}]}""");
        begin(hooks + "int n; public void update(float dt) { if (++n == 5) world().loadScene(\"two\"); }");
        editor.run("step 0");
        String first = editor.run("ls");
        editor.run("step 9");
        String second = editor.run("ls");

        Files.writeString(calls, "");
        editor.run("seek 0");
        assertThat(editor.run("ls")).isEqualTo(first).isNotEqualTo(second);
        editor.run("seek 9");
        assertThat(editor.run("ls")).isEqualTo(second);
        assertThat(calls).isEmptyFile();

        change("A", "== 5", "== 6");
        Files.writeString(calls, "");
        editor.run("seek 0");
        assertThat(calls).hasContent("beforeReload afterReload ");
    }

    @Test
    void aSuspensionGoesBackAndItsFailureIsMarkedOnTheTimeline() {
        begin("int n; public void update(float dt) { if (++n == 5) throw new IllegalStateException(\"boom\"); }");
        editor.run("step 9", "seek 4");
        assertThat(result("status").get("suspended")).isEmpty();
        editor.run("seek 5");
        assertThat(result("status").get("suspended")).hasSize(1);
        assertThat(onGameThread(history()::view).failures()).containsExactly(5L);

        editor.run("seek 2");
        change("A", "== 5", "== 7");
        assertThat(number("a.A.n", "seek 9")).isEqualTo(7);
        assertThat(onGameThread(history()::view).failures()).containsExactly(7L);
    }

    @Test
    void aFailureThatHasBeenFixedIsNotLoggedAgainOnTheWayBack() {
        begin("int n; public void update(float dt) { if (++n == 5) throw new IllegalStateException(\"boom\"); }");
        editor.run("step 9");
        change("A", "== 5", "== -5");
        editor.run("step", "seek 7", "when a.A.n");
        assertThat(log()).containsOnlyOnce("boom");
        assertThat(result("status").get("suspended")).isEmpty();
    }

    @Test
    void aLibrarysObjectsAndStaticsGoBackEvenIfItIsFirstUsedLater() throws IOException {
        writeLibrary("""
                package lib;
                public class Tally {
                    static class Plain { static int calls; static String last; }
                    static class Seeded { static final java.util.Random DICE = new java.util.Random(4); static int total = 100; }
                    private int own; private final java.io.PrintStream log = System.out; private java.util.concurrent.Executor unused;
                    public String next() {
                        String before = Plain.last;
                        Plain.last = ++own + " " + ++Plain.calls + " " + (Seeded.total += Seeded.DICE.nextInt(9));
                        return before + Plain.last;
                    }
                }
                """);
        begin(
                "lib.Tally tally = new lib.Tally(); int n; String s; public void update(float dt) { if (++n > 8) s = tally.next(); }");
        assertGoesBack("a.A.s");
    }

    @Test
    void whatALibraryTakesFromTheClockOrByChanceGoesBack() throws IOException {
        writeLibrary("""
                package lib;
                public class Tally {
                    private long nanos, rolled;
                    public String next() {
                        nanos += System.nanoTime() % 1000 + System.currentTimeMillis() % 1000;
                        return "" + nanos;
                    }
                    public void roll() { rolled = new java.util.Random().nextLong(); }
                }
                """);
        begin("""
                lib.Tally tally = new lib.Tally(); boolean rolls; String s;
                public void update(float dt) { s = tally.next(); if (rolls) tally.roll(); }""");
        assertGoesBack("a.A.s");
        editor.run("set a.A.rolls true", "step 5");
        String seen = editor.get("a.A.s");
        editor.run("step 5", "seek 75");
        assertThat(editor.get("a.A.s")).isEqualTo(seen);
    }

    @Test
    void aDifferenceThatOnlyALibraryHoldsIsRefused() throws IOException {
        writeLibrary("""
                package lib;
                public class Tally {
                    private int stamp;
                }
                """);
        begin("lib.Tally tally = new lib.Tally(); int n; public void update(float dt) { n++; }");
        editor.run("step 5");
        // A debugger, for example, can change a field without Molt noticing.
        Component script = onGameThread(() -> session().world().first(Component.class));
        Object tally = Reflect.get(Layout.of(script.getClass()).declaredField("tally"), script);
        OpenField.of(tally.getClass(), "stamp").setBits(tally, 7);
        editor.run("step 4");
        assertThat(editor.refusal("seek 4")).contains("stays at frame 9", "first in a.A.tally.stamp");
    }

    @Test
    void threadsAndFilesAreLeftAsTheyAre() {
        begin("""
                final Thread thread = new Thread(() -> {}); java.io.Writer file; int n; String seen;
                public void onCreated() { try { file = java.nio.file.Files.newBufferedWriter(java.nio.file.Path.of(java.net.URI.create("%s"))); } catch (Exception e) { throw new Error(e); } }
                public void update(float dt) { n++; }
                public void editor(Inspector ui) { try {
                    if (ui.button("Use")) { thread.start(); thread.join(); file.write("kept"); }
                    if (ui.button("Look")) { file.close(); seen = "" + thread.getState(); }
                } catch (Exception e) { throw new Error(e); } }
                """.formatted(folder.resolve("out").toUri()));
        editor.run("step 5", "click a.A Use", "step 5", "seek 2", "click a.A Look");
        assertThat(number("a.A.n")).isEqualTo(2);
        assertThat(editor.get("a.A.seen")).isEqualTo("\"TERMINATED\"");
        assertThat(editor.read("out")).isEqualTo("kept");
    }

    @Test
    void framesThatAreRunOnlyToGetSomewherePrintNothing() {
        PrintStream real = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            begin("""
                    int n; java.io.PrintStream held;
                    public void update(float dt) { if (++n == 2) held = System.out; if (n == 5) held.print("held"); System.out.print(n); }
                    """);
            editor.run("step 4", "seek 3", "when a.A.n", "trail a 0 4", "trail off", "seek 1", "seek 3");
            assertThat(printed.toString(StandardCharsets.UTF_8)).isEqualTo("1234");
            editor.run("key a down", "step 2");
            assertThat(printed.toString(StandardCharsets.UTF_8)).isEqualTo("12344held5");
        } finally {
            System.setOut(real);
        }
    }

    private void writeLibrary(String tally) throws IOException {
        editor.write("lib/Tally.java", tally);
        String classes = folder.resolve("classes").toString();
        runTool(
                "javac",
                "-proc:none",
                "-d",
                classes,
                folder.resolve("lib/Tally.java").toString());
        runTool(
                "jar",
                "cf",
                Files.createDirectory(folder.resolve("libs"))
                        .resolve("tally.jar")
                        .toString(),
                "-C",
                classes,
                ".");
    }

    private static void runTool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
