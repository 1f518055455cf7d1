import dev.molt.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.*;

/** Depends on everything that a replay repeats. */
public class Mixed extends Component {
    enum Item { AXE, BOW, CAP, DART, EGG, FIG }

    record Pair(Item item, int count) {}

    static class Mob implements Cloneable {
        int hp = new Random().nextInt(99);

        Mob copy() {
            try {
                return (Mob) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static class Late {
        static final Random DICE = new Random(System.nanoTime());
        static final UUID ID = UUID.randomUUID();
    }

    static int frames;
    public int level;
    public String orders = "", numbers = "";
    private final long began = System.nanoTime();
    private final Set<Mob> mobs = new HashSet<>();
    private final Runnable count = () -> frames++;
    private final Random kept = ThreadLocalRandom.current();
    private final ThreadLocalRandom exact = ThreadLocalRandom.current();
    private int pictures;

    @Override
    public void start() {
        level = world().storage().read("level")[0] - '0';
        world().storage().write("level", new byte[] {'0'});
        orders = List.of(
                        Set.of("a", "b", "c", "d", "e"),
                        Set.of(1, 2),
                        Map.of("a", 1, "b", 2, "c", 3),
                        Set.copyOf(List.of("x", "y", "z")),
                        Stream.of("p", "q", "r").collect(Collectors.toUnmodifiableSet()),
                        new HashSet<>(List.of(Item.values())),
                        Stream.generate(() -> world().spawn("wall").add(dev.molt.kit.Collider.class)).limit(6)
                                .collect(Collectors.toSet()).stream().map(Component::actor).map(Actor::id).toList(),
                        IntStream.range(0, 6).boxed()
                                .collect(Collectors.toMap(i -> ticker().after(this, i, () -> {}), i -> i)).values(),
                        String.format("%.1f", 1.5),
                        "title".toUpperCase(),
                        new java.text.SimpleDateFormat("HH:mm").format(new Date()),
                        new HashSet<>(List.of(DayOfWeek.values())),
                        new HashSet<>(List.of(Mixed.class, Mob.class, Item.class, Pair.class, Late.class)),
                        Stream.of(Item.values()).map(item -> new Pair(item, 1)).collect(Collectors.toSet()))
                .toString();
    }

    @Override
    public void update(float dt) {
        count.run();
        mobs.add(mobs.size() % 2 == 0 ? new Mob() : mobs.iterator().next().copy());
        numbers = List.of(
                        mobs.stream().map(mob -> mob.hp).toList().hashCode(),
                        System.nanoTime() - began,
                        LocalDateTime.now(),
                        UUID.randomUUID(),
                        Math.random(),
                        ThreadLocalRandom.current().nextInt(),
                        kept.nextInt(),
                        roll(exact, 2L),
                        frames > 12 ? Late.DICE.nextInt() + "" + Late.ID : "")
                .toString();
    }

    private static long roll(Random dice, long bonus) {
        return dice.nextInt() + bonus;
    }

    @Override
    public void draw(Canvas canvas) {
        pictures++;
        assert System.nanoTime() > began;
        canvas.rect(0, 0, 1, 1, Color.WHITE);
    }
}
