import dev.molt.Color;
import dev.molt.Component;
import dev.molt.Range;
import dev.molt.kit.Sprite;
import dev.molt.kit.TileMap;
import org.joml.Math;
import org.joml.Vector2f;

/** Runs and jumps. Its position is between its feet. */
public class Hero extends Component {
    static final float WIDTH = 10;
    static final float HEIGHT = 14;

    private static final Color FAINT = Color.WHITE.withAlpha(0.4f);

    /** In pixels a second. */
    @Range(min = 40, max = 200)
    public float speed = 108;

    @Range(min = 100, max = 500)
    public float jumpSpeed = 312;

    public float acceleration = 900;
    public float gravity = 900;
    public float maxFallSpeed = 300;

    /** For how many seconds after leaving a ledge a jump still works. */
    public float coyoteTime = 0.1f;

    /** For how many seconds before landing a press of the jump key is remembered. */
    public float jumpBuffer = 0.12f;

    final Vector2f velocity = new Vector2f();
    boolean grounded = true;

    /** For how many more seconds enemies do no harm. The hero blinks meanwhile. */
    float safeLeft;

    private float coyoteLeft;
    private float bufferLeft;
    private boolean jumping;

    @Override
    public void update(float dt) {
        TileMap map = world().first(TileMap.class);
        run(map, dt);
        jump(dt);
        fall(map, dt);
        safeLeft = Math.max(0, safeLeft - dt);
        animate(dt);

        // Only the chest counts, so that grazing a spike is forgiven.
        Vector2f at = actor().position();
        if (map.overlaps("hazards", at.x - 1, at.y - 8, 2, 2)) {
            world().first(Level.class).loseLife();
        }
        for (Touchable thing : world().all(Touchable.class)) {
            if (enabled() && thing.overlaps(at.x - WIDTH / 2, at.y - HEIGHT, WIDTH, HEIGHT)) {
                thing.touch(this);
            }
        }
    }

    private void run(TileMap map, float dt) {
        float wanted = speed * ((input().down("right") ? 1 : 0) - (input().down("left") ? 1 : 0));
        velocity.x += Math.clamp(-acceleration * dt, acceleration * dt, wanted - velocity.x);
        Vector2f at = actor().position();
        float step = map.moveX("ground", at.x - WIDTH / 2, at.y - HEIGHT, WIDTH, HEIGHT, velocity.x * dt);
        if (step != velocity.x * dt) {
            velocity.x = 0;
        }
        at.x = Math.clamp(WIDTH / 2, map.size().x() - WIDTH / 2, at.x + step);
    }

    private void jump(float dt) {
        coyoteLeft = grounded ? coyoteTime : coyoteLeft - dt;
        bufferLeft = input().pressed("jump") ? jumpBuffer : bufferLeft - dt;
        if (coyoteLeft > 0 && bufferLeft > 0) {
            launch(jumpSpeed);
            jumping = true;
            world().audio().play("sounds/jump.wav");
        }
    }

    private void fall(TileMap map, float dt) {
        boolean cutShort = jumping && velocity.y < 0 && !input().down("jump");
        velocity.y = Math.min(maxFallSpeed, velocity.y + gravity * (cutShort ? 3 : 1) * dt);
        Vector2f at = actor().position();
        float step = map.moveY("ground", at.x - WIDTH / 2, at.y - HEIGHT, WIDTH, HEIGHT, velocity.y * dt);
        if (step > 0) {
            // Planks stop only a fall, and only the soles, so the hero can jump through them.
            step = map.moveY("planks", at.x - WIDTH / 2, at.y - 1, WIDTH, 1, step);
        }
        at.y += step;
        boolean blocked = step != velocity.y * dt;
        grounded = blocked && velocity.y > 0;
        if (grounded && velocity.y > maxFallSpeed / 2) {
            actor().scale().set(1.3f, 0.7f);
            world().instantiate("dust", at.x, at.y);
            world().audio().play("sounds/land.wav");
        }
        if (blocked) {
            velocity.y = 0;
        }
    }

    private void animate(float dt) {
        Sprite sprite = actor().get(Sprite.class);
        sprite.tint = safeLeft % 0.2f > 0.1f ? FAINT : Color.WHITE;
        if (velocity.x != 0) {
            sprite.flipX = velocity.x < 0;
        }
        if (grounded) {
            sprite.play(velocity.x == 0 ? "idle" : "run");
        } else {
            sprite.play(velocity.y < 0 ? "jump" : "fall");
        }
        Vector2f scale = actor().scale();
        scale.add(Math.clamp(-2 * dt, 2 * dt, 1 - scale.x), Math.clamp(-2 * dt, 2 * dt, 1 - scale.y));
    }

    /** Sends the hero upwards, whatever the keys say. */
    void launch(float upwardSpeed) {
        velocity.y = -upwardSpeed;
        grounded = false;
        jumping = false;
        coyoteLeft = 0;
        bufferLeft = 0;
        actor().scale().set(0.75f, 1.25f);
    }

    /** Takes the hero out of the player's hands, and shows that animation. */
    void freeze(String animation) {
        setEnabled(false);
        actor().scale().set(1);
        Sprite sprite = actor().get(Sprite.class);
        sprite.tint = Color.WHITE;
        sprite.play(animation);
    }
}
