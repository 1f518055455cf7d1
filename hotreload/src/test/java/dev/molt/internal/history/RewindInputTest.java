package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.jdk.RegionalSettings;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.storage.SaveFolder;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** The clock, UUIDs and saved games are input: a frame that is run again gets what it got before. */
class RewindInputTest extends TimeTest {
    private static final String SAVER = """
            int found = -1;
            public void update(float dt) {
                if (world().frame() == 3) { byte[] old = world().storage().read("old"); found = old == null ? 0 : old[0] - '0'; }
                if (input().down("x")) { world().storage().delete("old"); world().storage().write("slots/1", new byte[] {'1'}); }
            }""";

    @Test
    void everyWayToReadTheClockOrDrawANumberRepeats() {
        editor.write("scripts/Sources.java", """
                import java.time.*; import java.util.*; import java.util.function.*;
                public class Sources {
                    static final long LOADED = System.nanoTime();
                    static String read() {
                        LongSupplier nanos = System::nanoTime; Supplier<Instant> instant = Instant::now;
                        Supplier<UUID> id = UUID::randomUUID; Supplier<Random> dice = Random::new;
                        Supplier<LocalTime> time = LocalTime::now; Supplier<Calendar> calendar = GregorianCalendar::new;
                        return List.of(time.get(), calendar.get().getTimeInMillis(), Clock.tickMillis(ZoneOffset.UTC).millis(),
                            new GregorianCalendar(Locale.ROOT).getTimeInMillis(),
                            new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.ROOT).getTimeInMillis(),
                            java.util.random.RandomGenerator.of("L64X128MixRandom").nextInt(),
                            java.util.random.RandomGenerator.SplittableGenerator.of("L64X128MixRandom").nextInt(),
                            java.util.random.RandomGeneratorFactory.getDefault().create().nextInt(),
                            System.nanoTime() - LOADED, System.currentTimeMillis(), nanos.getAsLong(), instant.get(),
                            LocalTime.now(), ZonedDateTime.now(ZoneOffset.UTC), Clock.systemUTC().millis(), new Date().getTime(),
                            Calendar.getInstance().getTimeInMillis(), new GregorianCalendar().getTimeInMillis(),
                            new Random(System.nanoTime()).nextInt(), UUID.randomUUID(), id.get(), dice.get().nextInt(),
                            StrictMath.random(), java.util.random.RandomGenerator.getDefault().nextInt(),
                            java.util.concurrent.ThreadLocalRandom.current().nextInt(3, 999)).toString();
                    }
                }""");
        begin("String seen; public void update(float dt) { if (world().frame() > 1) seen = Sources.read(); }");
        assertGoesBack("a.A.seen");
    }

    @Test
    void aStaticInitializerMayBeginWithACallThatIsRewritten() {
        begin("""
                static final java.time.LocalTime BEGAN = java.time.LocalTime.now();
                static java.util.Random dice = java.util.concurrent.ThreadLocalRandom.current();
                static { dice.nextInt(); }
                String seen; public void update(float dt) { seen = BEGAN + " " + dice.nextInt(); }""");
        assertGoesBack("a.A.seen");
    }

    @Test
    void aThreadLocalRandomKeepsItsTypeWhereTheScriptNeedsThat() {
        editor.write("scripts/Dice.java", """
                import java.util.*; import java.util.concurrent.*; import java.util.function.*;
                public class Dice {
                    static final ThreadLocal<ThreadLocalRandom> KEPT = ThreadLocal.withInitial(ThreadLocalRandom::current);
                    static int cast(Random any) { return any instanceof ThreadLocalRandom ? ((ThreadLocalRandom) any).nextInt() : 1 / 0; }
                    static int roll() {
                        ToIntFunction<ThreadLocalRandom> next = ThreadLocalRandom::nextInt;
                        return next.applyAsInt(ThreadLocalRandom.current()) + cast(ThreadLocalRandom.current()) + KEPT.get().nextInt();
                    }
                }""");
        begin("int seen; public void update(float dt) { seen = Dice.roll(); }");
        assertGoesBack("a.A.seen");
    }

    @Test
    void theDefaultLocaleGoesBack() {
        RegionalSettings.runWith(own -> new RegionalSettings(Locale.US, Locale.US, Locale.US, own.zone()), () -> {
            begin("""
                    String seen;
                    public void update(float dt) {
                        if (world().frame() == 8) java.util.Locale.setDefault(java.util.Locale.GERMANY);
                        seen = String.format("%.1f", 0.5);
                    }""");
            assertGoesBack("a.A.seen");
        });
    }

    @Test
    void aLoopThatWaitsForTheClockEndsAndRepeats() {
        begin("""
                long spins;
                public void update(float dt) { for (long end = System.nanoTime() + 1_500_000; System.nanoTime() < end; ) spins++; }""");
        assertGoesBack("a.A.spins");
    }

    @Test
    void newCodeThatReadsTheClockMoreOftenGetsTheTimeOfItsFrameAndRepeats() {
        begin("long now, last; public void update(float dt) { now = System.nanoTime(); /*more*/ }");
        long tenth = number("a.A.now", "step 10");
        long end = number("a.A.now", "step 10");
        editor.run("seek 0");
        change("A", "/*more*/", "last = System.nanoTime();");
        assertThat(number("a.A.now", "step 10")).isEqualTo(tenth);
        long extra = number("a.A.last");
        assertThat(extra).isGreaterThan(tenth).isLessThan(end);
        assertThat(number("a.A.last", "step 5", "seek 10")).isEqualTo(extra);
        assertThat(number("a.A.now", "key z down", "step")).isGreaterThan(end);
    }

    @Test
    void equalCommandsGetDifferentUuidsAndTheSameOnesAgain() {
        editor.script("B", "String id = UUID.randomUUID().toString();");
        begin("public void update(float dt) {}");
        editor.run("step 2", "spawn b B", "spawn b B", "step 5");
        String first = editor.get("#2.B.id");
        assertThat(first).matches("\".{14}4.{4}[89ab].*").isNotEqualTo(editor.get("#3.B.id"));
        editor.run("seek 1", "seek 4");
        assertThat(editor.get("#2.B.id")).isEqualTo(first);
    }

    @Test
    void aSavedGameThatAnotherProgramHasReplacedIsReadAsItWas() {
        beginSaver();
        assertThat(number("a.A.found", "step 10")).isEqualTo(7);
        editor.write(".molt/saves/old", "8");
        assertThat(number("a.A.found", "seek 5")).isEqualTo(7);
        assertThat(number("a.A.found", "seek 1", "key z down", "step 5")).isEqualTo(8);
    }

    @Test
    void theSavedGamesOfAFutureStayUntilItIsDropped() {
        beginSaver();
        editor.run("step 10", "key x down", "step", "key x up", "step 5", "seek 5");
        assertThat(folder.resolve(".molt/saves/slots/1")).exists();
        editor.run("key z down");
        assertThat(folder.resolve(".molt/saves/slots")).doesNotExist();
        assertThat(editor.read(".molt/saves/old")).isEqualTo("7");
    }

    @Test
    void theSavedGamesFollowAFutureThatNewCodeHasReplaced() {
        beginSaver();
        editor.run("step 10", "key x down", "step", "key x up", "step 5", "seek 5");
        change("A", "{'1'}", "{'2'}");
        editor.run("step 8", "stop");
        assertThat(editor.read(".molt/saves/slots/1")).isEqualTo("2");
    }

    @Test
    void eachSavedGameCountsOnceTowardsTheMemory() {
        begin(
                "public void update(float dt) { if (world().frame() == 0) world().storage().write(\"a\", new byte[8 << 20]); }");
        editor.run("step 5", "seek 5", "step 5", "seek 10");
        assertThat(result("timeline").get("bytes").asLong()).isBetween(8L << 20, 12L << 20);
    }

    private void beginSaver() {
        editor.write(".molt/saves/old", "7");
        begin(SAVER);
        session().world().storage().keepIn(SaveFolder.inDevelopment(Project.at(folder)));
    }
}
