import dev.molt.Actor;
import dev.molt.Component;
import java.util.Random;

/** Sends enemies in from the walls, ever faster, and then the boss with a thinner crowd. */
public class Horde extends Component {
    /** Enemies a second at the beginning, and how much that grows each second. */
    public float rate = 3;

    public float growth = 1;
    public int limit = 400;
    public float bossAt = 30;

    float seconds;
    float due;

    @Override
    public void update(float dt) {
        if (seconds < bossAt && seconds + dt >= bossAt) {
            spawn("boss");
        }
        seconds += dt;
        due += (rate + growth * (seconds < bossAt ? seconds : bossAt / 4)) * dt;
        for (; due >= 1; due--) {
            if (world().all(Enemy.class).size() < limit) {
                spawn(seconds > 10 && world().random().nextInt(4) == 0 ? "bat" : "slime");
            }
        }
    }

    /** Picks a place along the walls, but none beside the hero. */
    void spawn(String prefab) {
        Random random = world().random();
        Actor hero = world().first(Hero.class).actor();
        float x;
        float y;
        do {
            boolean atSide = random.nextBoolean();
            x = 36 + 696 * (atSide ? random.nextInt(2) : random.nextFloat());
            y = 68 + 408 * (atSide ? random.nextFloat() : random.nextInt(2));
        } while (hero.position().distance(x, y) < 200);
        world().instantiate(prefab, x, y);
    }
}
