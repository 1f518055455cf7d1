import com.badlogic.gdx.math.Vector2;
import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.World;
import java.util.Random;
import org.joml.Vector2f;

/** Tumbles through the view, and breaks into smaller ones. Like any script here, it may use libGDX's classes. */
public class Rock extends Component {
    private static final int CORNERS = 11;

    private final float[] outline = new float[2 * CORNERS];
    private float radius;
    private float spin;

    static void spawn(World world, Vector2f at, float radius) {
        Random random = world.random();
        Actor actor = world.spawn("rock");
        actor.position().set(at);
        Vector2 velocity = new Vector2(110 - 1.5f * radius, 0).rotateDeg(random.nextFloat(360));
        actor.add(Drift.class).velocity.set(velocity.x, velocity.y);

        Rock rock = actor.add(Rock.class);
        rock.radius = radius;
        rock.spin = random.nextFloat(-1, 1);
        for (int i = 0; i < CORNERS; i++) {
            Vector2 corner = new Vector2(radius * random.nextFloat(0.75f, 1.15f), 0).rotateDeg(360f * i / CORNERS);
            rock.outline[2 * i] = corner.x;
            rock.outline[2 * i + 1] = corner.y;
        }
    }

    /** A rock within reach of that point, or null. */
    static Rock at(World world, Vector2f point, float reach) {
        return world.all(Rock.class).stream()
                .filter(rock -> rock.actor().position().distance(point) < rock.radius + reach)
                .findFirst()
                .orElse(null);
    }

    void shatter() {
        world().first(Rules.class).addScore(Math.round(440 / radius));
        for (int i = 0; i < 2 && radius > 15; i++) {
            spawn(world(), actor().position(), radius / 2);
        }
        actor().destroy();
    }

    @Override
    public void update(float dt) {
        actor().setRotation(actor().rotation() + spin * dt);
    }

    @Override
    public void draw(Canvas canvas) {
        canvas.polygon(outline, Color.hex("#9a8070"));
        canvas.circle(radius * 0.3f, radius * -0.2f, radius * 0.2f, Color.BLACK.withAlpha(0.25f));
        canvas.circle(radius * -0.3f, radius * 0.25f, radius * 0.13f, Color.BLACK.withAlpha(0.25f));
    }
}
