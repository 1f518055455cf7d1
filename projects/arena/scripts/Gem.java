import dev.molt.Component;
import org.joml.Vector2f;

/** Flies to a hero who comes near, and counts towards the next level. */
public class Gem extends Component {
    public float lifetime = 10;

    float speed;

    @Override
    public void update(float dt) {
        Hero hero = world().first(Hero.class);
        Vector2f there = hero.actor().position();
        float distance = there.distance(actor().position());
        if (distance < 6) {
            world().first(Fight.class).gems++;
            world().audio().play("sounds/gem.wav");
            actor().destroy();
        } else if (speed > 0 || distance < hero.reach) {
            speed += 500 * dt;
            actor().position().lerp(there, Math.min(1, speed * dt / distance));
        } else if ((lifetime -= dt) < 0) {
            actor().destroy();
        }
    }
}
