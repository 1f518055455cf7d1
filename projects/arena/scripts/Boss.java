import dev.molt.Component;
import dev.molt.Coroutine;
import dev.molt.Wait;
import dev.molt.kit.CameraFollow;
import dev.molt.kit.Sprite;
import org.joml.Vector2f;

/** The Slime King's attacks. Edit them in the middle of a fight: he goes on from the wait that he is in. */
public class Boss extends Component {
    int fullHealth;

    @Override
    public void onCreated() {
        fullHealth = enemy().health;
    }

    @Override
    public void start() {
        ticker().run(this, this::fight);
    }

    @Coroutine
    void fight() {
        roar();
        Wait.until(() -> toHero().length() < 200);
        while (enemy().health > fullHealth / 2) {
            rings(3, 12);
            Wait.seconds(1.5);
            leap();
        }
        roar();
        while (true) {
            summon(10);
            leap();
            leap();
            rings(4, 18);
            Wait.seconds(1);
        }
    }

    /** Each ring is turned by half a gap, so the hero has to move. */
    @Coroutine
    void rings(int count, int shots) {
        for (int ring = 0; ring < count; ring++) {
            for (int i = 0; i < shots; i++) {
                Shot.fire("spit", this, 2 * Math.PI * (i + ring / 2.0) / shots);
            }
            Wait.seconds(0.6);
        }
    }

    @Coroutine
    void leap() {
        actor().get(Sprite.class).play("boss-crouch");
        Vector2f way = Enemy.withLength(toHero(), 240);
        Wait.seconds(0.7);
        actor().get(Sprite.class).play("boss");
        for (int frame = 0; frame < 30; frame++) {
            enemy().push.set(way);
            Wait.frames(1);
        }
        world().first(CameraFollow.class).shake(3, 0.25f);
        Wait.seconds(0.5);
    }

    @Coroutine
    void summon(int bats) {
        for (int i = 0; i < bats; i++) {
            world().instantiate("bat", actor().x(), actor().y());
            Wait.seconds(0.1);
        }
    }

    void roar() {
        world().audio().play("sounds/roar.wav");
        world().first(CameraFollow.class).shake(5, 0.6f);
    }

    Vector2f toHero() {
        return new Vector2f(world().first(Hero.class).actor().position()).sub(actor().position());
    }

    Enemy enemy() {
        return actor().get(Enemy.class);
    }
}
