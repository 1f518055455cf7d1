import dev.molt.Color;
import dev.molt.Component;
import dev.molt.Range;
import dev.molt.kit.CameraFollow;
import dev.molt.kit.Collider;
import dev.molt.kit.Movement;
import dev.molt.kit.Sprite;
import dev.molt.kit.TileMap;
import org.joml.Math;
import org.joml.Vector2f;

/** Runs and jumps. Its position is between its feet. */
public class Hero extends Component {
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

    /** How far ahead the camera looks, in seconds of running. */
    public float cameraLead = 0.55f;

    /** It is on a child actor, so that squashing the picture leaves the collider as it is. */
    public Sprite sprite;

    final Vector2f velocity = new Vector2f();
    boolean grounded = true;

    /** For how many more seconds enemies do no harm. The hero blinks meanwhile. */
    float safeLeft;

    private float coyoteLeft;
    private float bufferLeft;
    private boolean jumping;

    @Override
    public void start() {
        camera().target = actor();
        camera().setEnabled(true);
    }

    @Override
    public void update(float dt) {
        TileMap map = world().first(TileMap.class);
        Collider collider = actor().get(Collider.class);
        run(collider, map, dt);
        jump(dt);
        fall(collider, dt);
        safeLeft = Math.max(0, safeLeft - dt);
        animate(dt);
        camera().offset.x = cameraLead * velocity.x;

        // Only the chest counts, so that grazing a spike is forgiven.
        Vector2f at = actor().position();
        if (map.overlaps("hazards", at.x - 1, at.y - 8, 2, 2)) {
            world().first(Level.class).loseLife();
        }
        for (Collider other : collider.overlapping()) {
            Touchable thing = other.actor().get(Touchable.class);
            if (enabled() && thing != null) {
                thing.touch(this);
            }
        }
    }

    private void run(Collider collider, TileMap map, float dt) {
        float wanted = speed * ((input().down("right") ? 1 : 0) - (input().down("left") ? 1 : 0));
        velocity.x += Math.clamp(-acceleration * dt, acceleration * dt, wanted - velocity.x);
        collider.move(velocity.x * dt, 0).slide(velocity);
        Vector2f at = actor().position();
        at.x = Math.clamp(collider.size.x / 2, map.size().x() - collider.size.x / 2, at.x);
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

    private void fall(Collider collider, float dt) {
        boolean cutShort = jumping && velocity.y < 0 && !input().down("jump");
        velocity.y = Math.min(maxFallSpeed, velocity.y + gravity * (cutShort ? 3 : 1) * dt);
        Movement movement = collider.move(0, velocity.y * dt);
        grounded = movement.onGround();
        if (grounded && velocity.y > maxFallSpeed / 2) {
            sprite.actor().scale().set(1.3f, 0.7f);
            world().instantiate("dust", actor().x(), actor().y());
            world().audio().play("sounds/land.wav");
        }
        movement.slide(velocity);
    }

    private void animate(float dt) {
        sprite.tint = safeLeft % 0.2f > 0.1f ? FAINT : Color.WHITE;
        if (velocity.x != 0) {
            sprite.flipX = velocity.x < 0;
        }
        if (grounded) {
            sprite.play(velocity.x == 0 ? "idle" : "run");
        } else {
            sprite.play(velocity.y < 0 ? "jump" : "fall");
        }
        Vector2f scale = sprite.actor().scale();
        scale.add(Math.clamp(-2 * dt, 2 * dt, 1 - scale.x), Math.clamp(-2 * dt, 2 * dt, 1 - scale.y));
    }

    /** Sends the hero upwards, whatever the keys say. */
    void launch(float upwardSpeed) {
        velocity.y = -upwardSpeed;
        grounded = false;
        jumping = false;
        coyoteLeft = 0;
        bufferLeft = 0;
        sprite.actor().scale().set(0.75f, 1.25f);
    }

    /** Takes the hero out of the player's hands, stops the camera, and shows that animation. */
    void freeze(String animation) {
        setEnabled(false);
        camera().setEnabled(false);
        sprite.actor().scale().set(1);
        sprite.tint = Color.WHITE;
        sprite.play(animation);
    }

    private CameraFollow camera() {
        return world().first(CameraFollow.class);
    }
}
