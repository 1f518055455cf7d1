package dev.molt.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.internal.graph.access.OpenField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotSeriesTest {
    private static final class Mob {
        final int[] marks = new int[2];
        final Queue<Mob> inbox = new ConcurrentLinkedQueue<>();
        final @Nullable Mob[] friends = new Mob[2];
        double x;
        byte hp;
        boolean awake;

        @Nullable
        Object held;
    }

    private static final class Level {
        static @Nullable Mob boss;
        static long score;
    }

    private static final Snapshot.Rules EVERYTHING = new Snapshot.Rules() {
        @Override
        public List<OpenField> fieldsOf(Class<?> type) {
            return ObjectKind.stateFields(type);
        }

        @Override
        public boolean skips(Object object) {
            return false;
        }
    };

    private final SnapshotSeries series = new SnapshotSeries(new SnapshotTaker(EVERYTHING));
    private final List<Mob> mobs = new ArrayList<>();
    private List<OpenField> statics = List.of();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void eachSnapshotRestoresItsOwnStateWhateverWasTakenOrRestoredBefore(int seed) {
        Random random = new Random(seed);
        statics = OpenField.staticsOf(Level.class);
        Level.boss = null;
        spawn(300);
        Map<Snapshot, String> states = new HashMap<>();
        List<Snapshot> taken = new ArrayList<>();
        for (int round = 0; round < 60; round++) {
            IntStream.range(0, random.nextInt(80)).forEach(i -> changeSomething(random));
            Snapshot snapshot = take();
            taken.add(snapshot);
            states.put(snapshot, describe());
            assertThat(snapshot.changes()).isEmpty();
            assertThat(snapshot.objects())
                    .hasSameSizeAs(new SnapshotTaker(EVERYTHING)
                            .take(List.of(mobs), statics, Long.MAX_VALUE)
                            .objects());
            if (random.nextInt(3) == 0) {
                Snapshot earlier = taken.get(random.nextInt(taken.size()));
                earlier.restore();
                assertThat(describe()).isEqualTo(states.get(earlier));
                assertThat(earlier.matches(take(), field -> true)).isTrue();
            }
        }
    }

    @Test
    void aSnapshotCostsOnlyWhatHasChanged() {
        spawn(2000);
        Snapshot first = take();
        mobs.forEach(mob -> mob.x++);
        Snapshot second = take();

        long added = Snapshot.bytesOf(List.of(first, second)) - Snapshot.bytesOf(List.of(first));
        assertThat(added).isBetween(2000L * Double.BYTES, 4000L * Double.BYTES);
        assertThat(Snapshot.bytesOf(List.of(second))).isEqualTo(Snapshot.bytesOf(List.of(first)));
    }

    @Test
    void aCycleThatIsDroppedLeavesTheSeriesAndItsRowsAreUsedAgain() {
        int pages = 0;
        for (int round = 0; round < 20; round++) {
            List<Mob> dropped = List.copyOf(mobs);
            mobs.clear();
            spawn(300);
            mobs.forEach(mob -> mob.held = mob);
            Snapshot snapshot = take();
            assertThat(snapshot.objects()).noneMatch(dropped::contains);
            pages = round <= 1 ? snapshot.pages.length : pages;
            assertThat(snapshot.pages.length).isLessThanOrEqualTo(pages);
        }
    }

    @Test
    void theListOfStaticsMayChangeBetweenSnapshots() {
        spawn(1);
        Snapshot without = take();
        statics = OpenField.staticsOf(Level.class);
        Mob boss = new Mob();
        Level.boss = boss;
        Snapshot with = take();
        boss.hp = 9;
        Level.boss = null;

        without.restore();
        assertThat(Level.boss).isNull();
        with.restore();
        assertThat(Level.boss).isSameAs(boss);
        assertThat(boss.hp).isZero();
    }

    @Test
    void aGameThatGrowsPastTheLimitInSmallStepsIsRefusedAndTheSeriesGoesOn() {
        assertThatThrownBy(() -> {
                    for (int i = 0; i < 100; i++) {
                        spawn(10);
                        series.take(List.of(mobs), statics, 50_000);
                    }
                })
                .isInstanceOf(Snapshot.TooLarge.class);
        Snapshot snapshot = take();
        mobs.get(0).x = 1;
        snapshot.restore();
        assertThat(mobs.get(0).x).isZero();
    }

    @Test
    void twoRunsMatchIfTheirNewObjectsAreEqual() {
        spawn(200);
        Snapshot start = take();
        Snapshot first = runFrom(start, 5, "name");

        assertThat(first.matches(runFrom(start, 5, "name"), field -> true)).isTrue();
        assertThat(first.matches(runFrom(start, 6, "name"), field -> true)).isFalse();
        assertThat(first.matches(runFrom(start, 5, "other"), field -> true)).isFalse();
        assertThat(first.matches(
                        runFrom(start, 5, "other"), field -> !field.name().equals("held")))
                .isTrue();
    }

    @Test
    void twoRunsDoNotMatchIfAReferenceLeadsToAnotherOldObject() {
        spawn(3);
        mobs.get(0).held = mobs.get(1);
        Snapshot first = take();
        mobs.get(0).held = mobs.get(2);

        assertThat(first.matches(take(), field -> true)).isFalse();
    }

    private Snapshot runFrom(Snapshot start, int mark, String name) {
        start.restore();
        Mob child = new Mob();
        child.marks[1] = mark;
        child.held = new StringBuilder(name).toString();
        mobs.get(150).inbox.add(child);
        return take();
    }

    private Snapshot take() {
        return series.take(List.of(mobs), statics, Long.MAX_VALUE);
    }

    private void spawn(int count) {
        IntStream.range(0, count).forEach(i -> mobs.add(new Mob()));
    }

    private void changeSomething(Random random) {
        Mob mob = mobs.get(random.nextInt(mobs.size()));
        mob = mob.held instanceof Mob held && random.nextBoolean() ? held : mob;
        Mob other = random.nextBoolean() ? new Mob() : mobs.get(random.nextInt(mobs.size()));
        switch (random.nextInt(12)) {
            case 0 -> mob.x = random.nextDouble();
            case 1 -> mob.hp = (byte) random.nextInt();
            case 2 -> mob.awake = !mob.awake;
            case 3 -> mob.marks[random.nextInt(2)]++;
            case 4 -> mob.held = other;
            case 5 -> mob.held = random.nextBoolean() ? null : "item" + random.nextInt(9);
            case 6 -> mob.friends[random.nextInt(2)] = other;
            case 7 -> mob.inbox.add(other);
            case 8 -> mob.inbox.poll();
            case 9 -> mobs.add(other);
            case 10 -> mobs.remove(mob);
            default -> {
                Level.boss = other;
                Level.score = random.nextLong();
            }
        }
    }

    /** All that the mobs and the statics lead to, read without any snapshot. */
    private String describe() {
        List<Mob> found = new ArrayList<>();
        Map<Mob, Integer> numbers = new IdentityHashMap<>();
        StringBuilder text = new StringBuilder().append(Level.score);
        List<@Nullable Object> links = new ArrayList<>(mobs);
        links.add(Level.boss);
        for (int next = 0; ; next++) {
            for (Object link : links) {
                if (link instanceof Mob mob && numbers.putIfAbsent(mob, found.size()) == null) {
                    found.add(mob);
                }
                text.append(' ').append(link instanceof Mob mob ? numbers.get(mob) : link);
            }
            if (next == found.size()) {
                return text.toString();
            }
            Mob mob = found.get(next);
            text.append('\n').append(List.of(mob.x, mob.hp, mob.awake, Arrays.toString(mob.marks)));
            links = new ArrayList<>(Arrays.asList(mob.held, mob.friends[0], mob.friends[1]));
            links.addAll(mob.inbox);
        }
    }
}
