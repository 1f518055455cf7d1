import dev.molt.*;
import java.util.*;

/** Depends on the hash order of its own objects, and has a draw method that format 1 never calls. */
public class Herd extends Component {
    enum Side { LEFT, RIGHT }

    static class Sheep {
        final long born;

        Sheep(long born) {
            this.born = born;
        }
    }

    public String order = "";
    public int roll, left;
    private final Set<Sheep> herd = new HashSet<>();
    private final Map<Side, Integer> counts = new HashMap<>();

    @Override
    public void update(float dt) {
        Set<Sheep> pair = Set.of(new Sheep(-1), new Sheep(-2));
        herd.add(new Sheep(world().frame() + pair.size()));
        herd.removeIf(sheep -> sheep.born < world().frame() - 5);
        order = herd.stream().map(sheep -> sheep.born).toList().toString();
        roll = new Random().nextInt(1000);
        counts.merge(Side.values()[roll % 2], 1, Integer::sum);
        left = counts.getOrDefault(Side.LEFT, 0);
    }

    @Override
    public void draw(Canvas canvas) {
        throw new IllegalStateException("drawn");
    }
}
