import dev.molt.Component;
import dev.molt.kit.Collider;
import dev.molt.kit.ContactListener;
import org.joml.Vector2f;

/** The hero's bolt, or the boss's spit. The hero notices the spit by its collider's group. */
public class Shot extends Component implements ContactListener {
    public float speed = 260;
    public float lifetime = 1;
    public int damage;

    /** How many enemies it passes through. */
    public int pierce;

    final Vector2f heading = new Vector2f();

    /** StrictMath gives the same last bit on every machine, which a replay needs. */
    static Shot fire(String prefab, Component from, double angle) {
        Shot shot = from.world()
                .instantiate(prefab, from.actor().x(), from.actor().y())
                .get(Shot.class);
        shot.heading.set(StrictMath.cos(angle), StrictMath.sin(angle));
        return shot;
    }

    @Override
    public void update(float dt) {
        lifetime -= dt;
        Collider collider = actor().get(Collider.class);
        if (lifetime < 0
                || !collider.move(heading.x * speed * dt, heading.y * speed * dt)
                        .hits()
                        .isEmpty()) {
            actor().destroy();
        }
    }

    @Override
    public void onEnter(Collider other) {
        Enemy enemy = other.actor().get(Enemy.class);
        if (enemy != null && damage > 0 && actor().alive()) {
            enemy.hurt(damage, heading);
            if (pierce-- == 0) {
                actor().destroy();
            }
        }
    }
}
