package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.render.DryRun;
import dev.molt.internal.core.world.DrawTimes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * For random games, input, and saves of scripts and files, going to any frame gives the state that was seen there. For
 * a long run, give {@code -Dmolt.tries=200}; {@code -Dmolt.seed} is the first game's seed, and {@code -Dmolt.spacing}
 * the number of frames between snapshots.
 */
class RewindPropertyTest extends TimeTest {
    private static final int MOVES = 70;

    /** Members, and statements that mix the members' state into {@code sum}. A game has some of them. */
    private static final List<String> PARTS = List.of(
            "static long total; ¦ mix(total += GAIN);",
            "static class Late { static int n = 3; static final Random DICE = new Random(); } ¦ if (world().frame() > 11) mix(Late.n++ + Late.DICE.nextInt());",
            "enum Side { LEFT, RIGHT; int hits; } ¦ mix(Side.values()[(int) (sum & 1)].hits++);",
            "static class Mob { int hp = GAIN; } Set<Mob> mobs = new HashSet<>(); ¦ mobs.add(new Mob()); for (Mob m : mobs) mix(m.hp--); mobs.removeIf(m -> m.hp < -5);",
            "Map<Long, Integer> counts = new HashMap<>(); ¦ counts.merge(sum % 9, GAIN, Integer::sum); mix(counts.toString().hashCode());",
            "Random own = new Random(); ¦ mix(own.nextInt() + world().random().nextInt() + (int) (Math.random() * 999));",
            "int rings; ¦ if (sum % 5 == 0) ticker().after(this, 0.2, () -> rings += GAIN); mix(rings);",
            "float glide; ¦ if (input().pressed(\"space\")) Lerper.of(0, GAIN).over(0.3).onUpdate(v -> glide = v).start(this); mix((long) (glide * 99));",
            "Deque<Actor> sparks = new ArrayDeque<>(); ¦ sparks.add(world().spawn(\"spark\")); if (sum % 2 == 0 || sparks.size() > 4) sparks.remove().destroy(); mix(sparks.stream().mapToInt(Actor::hashCode).sum());",
            "java.awt.image.BufferedImage ground = new java.awt.image.BufferedImage(1, 1, 1); ¦ ground.setRGB(0, 0, ground.getRGB(0, 0) + GAIN); mix(ground.getRGB(0, 0));",
            "static final List<Long> KINDS = new ArrayList<>(); static class Orc { static { KINDS.add(7L); } } ¦ if (world().frame() > 20 && sum % 7 == 0) new Orc(); mix(KINDS.size());",
            "Queue<Rank> ranks = new PriorityQueue<>(Comparator.comparingLong(rank -> rank.value)); ¦ ranks.add(new Rank(sum)); if (ranks.size() > 3) mix(ranks.remove().value);",
            "¦ if (sum % 11 == 0) world().instantiate(\"coin\");",
            "¦ if (sum % 13 == 0) world().loadScene(sum % 2 == 0 ? \"level\" : \"coin\");",
            "¦ if (sum % 3 == 0) mix(world().asset(\"n.txt\").length);",
            "long began = System.nanoTime(); ¦ mix(System.nanoTime() - began + System.currentTimeMillis() + new Random(System.nanoTime()).nextInt());",
            "¦ mix(UUID.randomUUID().hashCode() + java.time.Instant.now().getNano() + java.util.concurrent.ThreadLocalRandom.current().nextInt());",
            "enum Item { A, B, C, D } ¦ mix((new HashSet<>(List.of(Item.values())) + \"\" + Set.of(\"a\", \"b\", \"c\") + new HashSet<>(List.of(A.class, Item.class))).hashCode());",
            "¦ mix(Arrays.hashCode(world().storage().read(\"slot\"))); if (sum % 4 == 0) world().storage().write(\"slot\", new byte[] {(byte) sum});",
            "¦ world().camera().position().x += sum % 3; mix((long) world().camera().position().x);",
            "java.util.concurrent.CompletableFuture<Long> choice = new java.util.concurrent.CompletableFuture<>(); ¦ if (sum % 17 == 0) choice.complete(sum); if (sum % 9 == 0) mix(choice.getNow(0L));",
            "Map<Object, Long> byToken = new HashMap<>(); ¦ if (sum % 19 == 0) byToken.put(new Object(), sum); byToken.values().forEach(this::mix);",
            "¦ if (sum % 23 == 0) mix(System.getProperty(\"java.version\").length());",
            "List<Long> painted = new ArrayList<>(); public void draw(Canvas c) { painted.add(sum); } ¦ mix(1);");

    private final NavigableMap<Long, String> seen = new TreeMap<>();
    private final Map<Long, Integer> savesBefore = new HashMap<>();
    private final List<String> trace = new ArrayList<>();
    private Random dice;
    private String members;
    private String statements;

    // What the saves change.
    private int gain = 1;
    private int spares;
    private int renames;
    private int timers;
    private int paces;
    private int files = 1;
    private int ranks;
    private int saves;

    private boolean keeps;

    /** Whether playing on from here may give other frames than were seen. */
    private boolean turned;

    /** Spaces the snapshots by frames alone, so that a seed gives the same jumps on any machine. */
    private static final class FixedSchedule extends SnapshotSchedule {
        private static final int SPACING = Integer.getInteger("molt.spacing", 30);

        private int frames;

        FixedSchedule(Settings settings) {
            super(settings.history(), settings.tickRate());
        }

        @Override
        void noteFrame(long nanos) {
            frames++;
        }

        @Override
        void noteSnapshot(long nanos) {
            frames = 0;
        }

        @Override
        boolean isDue() {
            return frames >= SPACING;
        }
    }

    static LongStream seeds() {
        long first = Long.getLong("molt.seed", 1);
        return LongStream.range(first, first + Integer.getInteger("molt.tries", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void goingToAnyFrameGivesTheStateThatWasSeenThere(long seed) {
        // Neighbouring seeds would begin with nearly the same number.
        dice = new Random(new SplittableRandom(seed).nextLong());
        List<String[]> parts = PARTS.stream()
                .filter(part -> dice.nextInt(3) > 0)
                .map(part -> part.split("¦"))
                .toList();
        members = parts.stream().map(part -> part[0]).collect(Collectors.joining("\n"));
        statements = parts.stream().map(part -> part[1]).collect(Collectors.joining("\n"));
        editor.script("Extra", "int n; public void update(float dt) { world().first(A.class).mix(100 / (9 - ++n)); }");
        editor.script("Mover", "public int pace = 1; public void update(float dt) { actor().position().x += pace; }")
                .write("scripts/Rank.java", rank())
                .write("scenes/coin.json", RewindAcrossFilesTest.coin(files))
                .write("assets/m.tmx", RewindAcrossFilesTest.map(files))
                .write("assets/n.txt", "x")
                .write("scenes/level.json", """
                        {"actors": [{"name": "m", "components": [{"script": "TileMap", "properties": {"map": "m.tmx"}}]}]}""");
        editor.script("A", source())
                .start(Settings.DEFAULT, dice.nextInt(3) == 0)
                .run("spawn a A", "place level m");
        history().scheduleSnapshotsWith(FixedSchedule::new);
        editor.run("step 0");
        arrive();
        try {
            for (int i = 0; i < MOVES; i++) {
                move();
            }
            for (long frame : List.copyOf(seen.descendingKeySet())) {
                if (dice.nextInt(seen.size()) < 6) {
                    seek(frame);
                }
            }
            assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS, "has no field", "switched off");
        } catch (AssertionError failure) {
            throw new AssertionError(
                    "-Dmolt.seed=" + seed + " -Dmolt.tries=1 fails after " + trace + failure.getMessage(), failure);
        }
    }

    private String source() {
        return """
                public int PACE = 1; long sum, beats; int count%d; %s
                %s
                void mix(long value) { sum = (sum * 31 + value) & 0xffffffffL; }
                void beat(int gain) { beats++; mix(gain); }
                public void onCreated() { actor().keepAcrossScenes(); }
                public void start() { ticker().bind(this, dt -> beat(GAIN)); %s }
                public void update(float dt) { mix(GAIN + ++count%1$d); if (input().down("right")) mix(PACE); actor().position().x = sum %% 99;
                for (Mover mover : world().all(Mover.class)) mix((long) (mover.actor().position().x + mover.actor().position().y));
                %s }
                """.formatted(
                        renames,
                        "int spare; ".repeat(spares % 2),
                        members,
                        timers % 2 == 0 ? "" : "if (count" + renames + " > 1) ticker().bind(this, dt -> beat(0));",
                        statements)
                .replace("GAIN", String.valueOf(gain))
                .replace("PACE", pace());
    }

    private String pace() {
        return "pace" + paces;
    }

    private String rank() {
        return "public class Rank { long value; %s Rank(long value) { this.value = value; } }"
                .formatted("int spare;".repeat(ranks % 2));
    }

    private void move() {
        long last = result("timeline").get("last").asLong();
        switch (dice.nextInt(16)) {
            case 0, 1, 2, 3, 4 -> step(1 + dice.nextInt(25));
            case 5, 6, 7, 8 -> seek(dice.nextLong(last + 1));
            case 9 -> {
                run("key " + (dice.nextBoolean() ? "right" : "space") + (dice.nextBoolean() ? " down" : " up"));
                seen.tailMap(frame(), false).clear();
            }
            case 10, 11 -> command();
            case 12, 13 -> IntStream.range(0, 1 + dice.nextInt(3)).forEach(unused -> save());
            default -> look(last);
        }
    }

    private void step(int frames) {
        trace.add("step " + frames);
        forgetTheFutureIfTurned();
        for (int i = 0; i < frames; i++) {
            editor.run("step");
            if (dice.nextInt(4) == 0) {
                onGameThread(this::draw);
            }
            arrive();
        }
    }

    /** Calls the scripts' {@code draw}, and counts that as a picture in a window. */
    private boolean draw() {
        DrawTimes times = session().world().context().drawTimes();
        times.beginPicture();
        new DryRun(session().world(), missing -> {}).draw();
        times.endPicture();
        return true;
    }

    private void seek(long frame) {
        boolean back = frame <= frame();
        if (!back) {
            forgetTheFutureIfTurned();
        }
        for (long passed = frame() + 1; passed < frame; passed++) {
            savesBefore.put(passed, saves);
        }
        run("seek " + frame);
        if (back) {
            turned = keeps || savesBefore.get(frame) != saves;
            assertThat(observed()).as("frame %d", frame).isEqualTo(seen.computeIfAbsent(frame, unused -> observed()));
        } else {
            arrive();
        }
    }

    private void command() {
        List<String> commands = List.of(
                "set a.A." + pace() + " " + dice.nextInt(9),
                "set #1.A." + pace() + " " + dice.nextInt(9),
                "set a.A.sum " + dice.nextInt(9),
                "attach a Extra",
                "detach a Extra",
                "spawn b Extra",
                "destroy b",
                "undo",
                "resume",
                "keep a.A." + pace());
        String command = commands.get(dice.nextInt(commands.size()));
        trace.add(command);
        // Many are refused, which must leave no trace either.
        turned |= editor.attempt(command).ok();
        keeps |= command.startsWith("keep");
    }

    private void save() {
        int kind = dice.nextInt(11);
        trace.add("save " + kind);
        switch (kind) {
            case 0 -> spares++;
            case 1 -> renames++;
            case 2 -> {
                editor.script("A", source() + "broken").attempt("reload");
                return;
            }
            case 3 -> timers++;
            case 4 -> paces++;
            case 5 -> ranks++;
            case 6 -> editor.write("scenes/coin.json", RewindAcrossFilesTest.coin(++files));
            case 7 -> editor.write("assets/m.tmx", RewindAcrossFilesTest.map(++files));
            case 8 -> editor.write("assets/n.txt", "x".repeat(++files));
            default -> gain++;
        }
        editor.script("A", source()).write("scripts/Rank.java", rank()).run("reload");
        saves++;
        turned = true;
    }

    private void look(long last) {
        String before = observed();
        run(last == 0 || dice.nextBoolean() ? "when a.position.x" : "trail a " + dice.nextLong(last) + " " + last);
        if (dice.nextBoolean()) {
            run("trail off");
        }
        assertThat(observed()).isEqualTo(before);
    }

    private void forgetTheFutureIfTurned() {
        if (turned) {
            seen.tailMap(frame(), false).clear();
            turned = false;
        }
    }

    /** After going forward. */
    private void arrive() {
        String now = observed();
        assertThat(number("a.A.beats")).as("calls of the binding").isEqualTo(frame());
        assertThat(now).as("frame %d", frame()).isEqualTo(seen.computeIfAbsent(frame(), unused -> now));
        savesBefore.put(frame(), saves);
    }

    private void run(String command) {
        trace.add(command);
        editor.run(command);
    }

    /** Only what no reload and no kept value changes. */
    private String observed() {
        return editor.get("a.A.sum") + " " + editor.get("a.A.count" + renames) + " " + editor.get("a.position") + " "
                + onGameThread(() -> session().world().actors().list().stream()
                        // A saved map may place its object anew.
                        .filter(actor -> !actor.name().equals("placed"))
                        .map(actor -> actor.id() + actor.name() + actor.slots().size())
                        .toList());
    }
}
