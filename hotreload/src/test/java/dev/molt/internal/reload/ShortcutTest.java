package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Component;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.patch.Patching;
import dev.molt.internal.reload.warmup.WarmUp;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Where a reload takes a faster way, the result is that of the slow one. */
class ShortcutTest extends LiveGameTest {
    private static final String HEARD = "public int heard() { return 1; }";

    @Test
    void aCrowdKeepsFieldsOfEveryKindAndItsHashCodes() {
        game.script("Unit", """
                static int made;
                private final int number = made++;
                boolean odd; byte b; char c; short s; long l; float f; double d; String text; Integer boxed; int[] row;
                final Vector2f place = new Vector2f();
                public void start() {
                    odd = number % 2 == 1; b = (byte) number; c = (char) number; s = (short) -number; l = number * 10_000_000_000L;
                    f = number / 3f; d = number / 7.0; text = "u" + number; boxed = number; row = new int[] {number}; place.x = number;
                }
                public String toString() { return List.of(number, odd, b, c, s, l, f, d, text, boxed, row[0], place.x, hashCode()).toString(); }
                """).open();
        for (int i = 0; i < 2500; i++) {
            game.spawn("u" + i, "Unit");
        }
        game.step(1).world().find("u7").destroy();
        game.component("u8").setEnabled(false);
        List<Component> before = game.world().all(Component.class);
        List<String> described = before.stream().map(Component::toString).toList();

        game.touch("Unit").touch("Unit");

        List<Component> after = game.world().all(Component.class);
        assertThat(after).map(Component::toString).isEqualTo(described).hasSize(2499);
        assertThat(after.get(2498).getClass()).isNotSameAs(before.get(2498).getClass());
        assertThat(game.component("u8").enabled()).isFalse();
    }

    @Test
    void aCrowdWithItsOwnLoopGrowsShrinksReloadsAndUnloads() {
        game.script("Ant", """
                        static int steps, lateSteps; /*fault*/
                        public void update(float dt) { steps += 1; }
                        public void lateUpdate(float dt) { lateSteps++; }
                        """).open();
        IntStream.range(0, 100).forEach(i -> game.spawn("a" + i, "Ant"));
        game.step(1);
        IntStream.range(100, 5000).forEach(i -> game.spawn("a" + i, "Ant"));
        game.step(100);
        IntStream.range(50, 5000).forEach(i -> game.world().find("a" + i).destroy());
        int steps = 100 + 100 * 5000 + 50;
        assertThat(game.step(1).get("a0.steps")).isEqualTo(steps);

        String fault =
                "public void deserialize(ObjectNode in) { world().spawn(\"x\").add(new Ant()); throw new Error(); }";
        assertThat(game.edit("Ant", "/*fault*/", fault).tryReload().errors()).hasSize(1);
        game.step(1).edit("Ant", fault, "").change("Ant", "+= 1", "+= 2").step(1);

        assertThat(game.get("a0.steps")).isEqualTo(steps + 50 + 2 * 50);
        assertThat(game.get("a0.lateSteps")).isEqualTo(steps + 50 + 50);
        game.assertOldCodeUnloads();
    }

    @Test
    void aCopiedComponentIsStillFoundThroughOthersReferences() {
        game.script("Plain", "int count; public void update(float dt) { count++; }")
                .script(
                        "Holder",
                        "Object held; public void start() { held = world().find(\"Plain\").get(Component.class); }")
                .play("Plain", "Holder")
                .touch("Plain");
        assertThat(game.get("Holder.held")).isSameAs(game.component("Plain"));
        assertThat(game.get("Plain.count")).isEqualTo(1);
    }

    @Test
    void aSelfContainedScriptIsSearchedOnceItsFieldsClassGainsASubclass() {
        game.source("Part", "public class Part { " + HEARD + " }")
                .script("Keeper", """
                        public static Part shared = new Part();
                        public Part part = new Part();
                        public int sum, ticked;
                        public void listen(Part captured) { ticker().bind(this, dt -> ticked = captured.heard()); }
                        public void update(float dt) { sum = part.heard() + shared.heard(); }
                        """)
                .script("Other", "")
                .play("Keeper", "Other")
                .touch("Other");
        game.script("Giver", """
                        static class Gift extends Part { public int heard() { return 10; } }
                        public void start() { Keeper keeper = world().first(Keeper.class); keeper.part = new Gift(); Keeper.shared = new Gift(); keeper.listen(new Gift()); }
                        """).reload();
        game.spawn("Giver", "Giver").step(1).change("Giver", "10", "20").step(1);
        assertThat(game.get("Keeper.sum")).isEqualTo(40);
        assertThat(game.get("Keeper.ticked")).isEqualTo(20);
    }

    @Test
    void aLambdaOfAnOtherwiseSelfContainedScriptHasItsCapturesMended() {
        game.script(
                        "Listener",
                        "int last; public void listen(IntSupplier source) { ticker().bind(this, dt -> last = source.getAsInt()); }")
                .script("Other", "")
                .script(
                        "Source",
                        "static class Voice implements IntSupplier { public int getAsInt() { return 1; } } public void start() { world().first(Listener.class).listen(new Voice()); }")
                .play("Listener", "Other", "Source")
                .touch("Other")
                .change("Source", "return 1", "return 2")
                .step(1);
        assertThat(game.get("Listener.last")).isEqualTo(2);
    }

    @Test
    void aLerperInMidPlayRunsNewCodeThoughItsHandleIsMetFirst() {
        game.script("Fader", """
                        TickHandle handle;
                        int shown;
                        public void start() {
                            handle = Lerper.of(0, 600).over(10).onUpdate(new FloatConsumer() { public void accept(float v) { shown = Math.round(v); } }).start(this);
                        }
                        """)
                .play("Fader")
                .step(9)
                .change("Fader", "round(v)", "round(v + 1000)")
                .step(10);
        assertThat(game.get("Fader.shown")).isEqualTo(1020);
    }

    @Test
    void clonesDoNotShareTheirPrototypesHashCode() {
        game.script("Nursery", """
                        static class Seed {}
                        static class Sprout extends Seed implements Cloneable {
                            Object viaSuper() throws Exception { return super.clone(); }
                            Object viaThis() throws Exception { return clone(); }
                        }
                        final Sprout prototype = new Sprout();
                        int distinct;
                        public void update(float dt) {
                            Set<Integer> hashes = new HashSet<>(List.of(prototype.hashCode()));
                            for (int i = 0; i < 50; i++) {
                                try { hashes.addAll(List.of(prototype.viaSuper().hashCode(), prototype.viaThis().hashCode())); } catch (Exception e) { throw new Error(e); }
                            }
                            distinct = hashes.size();
                        }
                        """).play("Nursery").touch("Nursery").step(1);
        assertThat((int) game.get("Nursery.distinct")).isGreaterThan(95);
    }

    @Test
    void rewrittenClassesFromTheCacheReloadLikeFreshOnes() {
        game.script("Timer", """
                static final List<String> MARKS = new ArrayList<>(List.of("\\ud800 é 語"));
                public int speed = 1;
                int total;
                public void start() { int step = 5; MARKS.add("started"); ticker().bind(this, dt -> total += step); }
                """).play("Timer").close();
        game.play("Timer");
        assertThat(game.log.latest()).last().asString().contains("0 files, 1 cached");
        assertThat(game.project()
                        .scripts()
                        .current()
                        .program()
                        .unit("scripts/Timer.java")
                        .rewrittenSoFar())
                .isNotNull();

        game.edit("Timer", "speed = 1", "speed = 3")
                .change("Timer", "total += step", "total -= 2 * step")
                .step(1);

        assertThat(game.get("Timer.total")).isEqualTo(-5);
        assertThat(game.get("Timer.speed")).isEqualTo(3);
        assertThat(game.get("Timer.MARKS")).isEqualTo(List.of("\ud800 é 語", "started"));
    }

    @Test
    void aPreviewOfAHalfWrittenFileSaysNothingAndChangesNothing() throws Exception {
        game.script("Voice", HEARD).play("Voice");
        ReloadPipeline pipeline = game.project().pipeline();
        Set<Path> file = Set.of(game.world().context().project().scripts().resolve("Voice.java"));
        Component before = game.component("Voice");
        List<Log.Entry> logged = game.log.latest();

        game.write("scripts/Voice.java", "public class Voi");
        pipeline.preview(file);
        game.script("Voice", HEARD);
        pipeline.filesChanged(file);

        assertThat(game.log.latest()).isEqualTo(logged);
        assertThat(pipeline.errors()).isEmpty();
        assertThat(game.component("Voice")).isSameAs(before);
    }

    @Test
    void theRehearsalReloadsItsSampleAndLeavesTheProjectAlone() {
        game.script("Understudy", "int own = 7;").play("Understudy");
        List<Log.Entry> logged = game.log.latest();
        try (ProjectCompiler projectCompiler =
                ProjectCompiler.open(game.world().context().project(), BuildType.DEBUG, warning -> {})) {
            assertThat(new WarmUp(
                                    game.world().context().project(),
                                    projectCompiler::compiler,
                                    BuildType.DEBUG,
                                    Patching.start(false).newPlanner())
                            .run(1))
                    .isEqualTo(1);
        }
        assertThat(game.get("Understudy.own")).isEqualTo(7);
        assertThat(game.log.latest()).isEqualTo(logged);
    }
}
