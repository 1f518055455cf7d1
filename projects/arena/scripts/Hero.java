import dev.molt.Color;
import dev.molt.Component;
import dev.molt.kit.CameraFollow;
import dev.molt.kit.Collider;
import dev.molt.kit.Particles;
import dev.molt.kit.Sprite;
import org.joml.Vector2f;

/** Runs, dashes and gets hurt. The {@link Wand} shoots. */
public class Hero extends Component {
    public float speed = 80;
    public int hearts = 5;
    public int maxHearts = 5;

    /** Gems within this distance fly to the hero. */
    public float reach = 56;

    public float dashSeconds = 0.18f;
    public float dashCooldown = 0.9f;

    /** How long nothing can hurt the hero after a hit. */
    public float graceSeconds = 1.2f;

    float sinceDash = 99;
    float sinceHurt = 99;

    @Override
    public void update(float dt) {
        sinceDash += dt;
        sinceHurt += dt;
        Vector2f way = steering();
        boolean moving = way.lengthSquared() > 0;
        if (input().pressed("dash") && moving && sinceDash > dashCooldown) {
            sinceDash = 0;
            world().audio().play("sounds/dash.wav");
        }
        boolean dashing = sinceDash < dashSeconds;
        way.mul(speed * (dashing ? 3.5f : 1) * dt);
        Collider collider = actor().get(Collider.class);
        collider.move(way.x, way.y);
        if (!dashing
                && sinceHurt > graceSeconds
                && !collider.overlapping("enemy", "spit").isEmpty()) {
            hurt();
        }

        actor().get(Particles.class).emitting = dashing;
        Sprite sprite = actor().get(Sprite.class);
        sprite.play(moving ? "hero-run" : "hero-idle");
        sprite.flipX = way.x == 0 ? sprite.flipX : way.x < 0;
        sprite.flash = Color.RED.withAlpha(Math.max(0, 1 - sinceHurt / graceSeconds));
    }

    Vector2f steering() {
        Vector2f way = new Vector2f(input().axis("pad-left-x"), input().axis("pad-left-y"));
        way.x += (input().down("right") ? 1 : 0) - (input().down("left") ? 1 : 0);
        way.y += (input().down("down") ? 1 : 0) - (input().down("up") ? 1 : 0);
        return way.length() > 1 ? way.normalize() : way;
    }

    void hurt() {
        sinceHurt = 0;
        world().audio().play("sounds/hurt.wav");
        world().first(CameraFollow.class).shake(4, 0.3f);
        input().rumble(1, 0.7, 0.2);
        if (--hearts == 0) {
            world().first(Fight.class).end(Fight.State.LOST);
        }
    }
}
