import dev.molt.*;
import java.util.*;

/** Uses each source of chance that format 1 repeats. The others must not disturb those. */
public class Dice extends Component {
    static final Random SHARED = new Random();
    public long sum;
    public int pace = 1;
    public boolean hasSave;
    private final Random own = new Random();
    private long stamp;

    static class Late {
        static final long FIRST = new Random().nextLong() + (long) (Math.random() * 1000);
    }

    @Override
    public void update(float dt) {
        stamp = System.nanoTime() + UUID.randomUUID().hashCode();
        hasSave = world().storage().read("slot") != null;
        List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5));
        Collections.shuffle(cards);
        sum = sum * 31 + cards.hashCode() + own.nextInt() + SHARED.nextInt() + new SplittableRandom().nextInt();
        sum += world().random().nextInt() + (world().frame() > 14 ? Late.FIRST : 0) + (long) (Math.random() * 1000);
        actor().position().x += input().down("right") ? pace : 0;
    }
}
