import dev.molt.Color;
import dev.molt.Component;
import dev.molt.kit.Collider;
import dev.molt.kit.Particles;
import dev.molt.kit.Sprite;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** Walks at the hero, keeps out of its neighbours, and leaves a gem. */
public class Enemy extends Component {
    public int health = 2;
    public float speed = 24;
    public int points = 10;

    /** A heavier enemy is pushed less by bolts and by the crowd. */
    public float weight = 1;

    public Color splash = Color.hex("#62c85a");

    /** A speed beside its walk, which fades. */
    final Vector2f push = new Vector2f();

    @Override
    public void update(float dt) {
        Vector2f here = actor().position();
        Vector2f velocity =
                withLength(new Vector2f(world().first(Hero.class).actor().position()).sub(here), speed);
        Sprite sprite = actor().get(Sprite.class);
        sprite.flipX = velocity.x < 0;
        if (sprite.flash.a() > 0) {
            sprite.flash = Color.WHITE.withAlpha(Math.max(0, sprite.flash.a() - 8 * dt));
        }

        Collider collider = actor().get(Collider.class);
        for (Collider other : collider.overlapping("enemy")) {
            velocity.add(withLength(new Vector2f(here).sub(other.actor().position()), 30 / weight));
        }
        velocity.add(push);
        push.mul(Math.max(0, 1 - 8 * dt));
        collider.move(velocity.x * dt, velocity.y * dt);
    }

    void hurt(int damage, Vector2fc heading) {
        health -= damage;
        push.fma(90 / weight, heading);
        actor().get(Sprite.class).flash = Color.WHITE.withAlpha(0.7f);
        Particles splashes = world().find("splashes").get(Particles.class);
        splashes.color = new Particles.Mix(splash, splash.lerp(Color.WHITE, 0.5f));
        splashes.burstAt(actor().position(), health > 0 ? 2 : 10);
        if (health <= 0) {
            world().first(Fight.class).award(points);
            world().instantiate("gem", actor().x(), actor().y());
            world().audio().play("sounds/pop.wav");
            if (actor().get(Boss.class) != null) {
                world().first(Fight.class).end(Fight.State.WON);
            }
            actor().destroy();
        }
    }

    static Vector2f withLength(Vector2f vector, float length) {
        return vector.lengthSquared() > 0 ? vector.normalize(length) : vector;
    }
}
