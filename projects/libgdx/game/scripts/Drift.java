import dev.molt.Component;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** Moves its actor, which comes back at the far edge of the view. */
public class Drift extends Component {
    private static final float MARGIN = 30;

    public Vector2f velocity = new Vector2f();

    @Override
    public void lateUpdate(float dt) {
        Vector2fc view = world().viewSize();
        Vector2f at = actor().position().fma(dt, velocity);
        at.set(wrapped(at.x, view.x()), wrapped(at.y, view.y()));
    }

    private static float wrapped(float value, float side) {
        float span = side + 2 * MARGIN;
        return value < -MARGIN ? value + span : value > side + MARGIN ? value - span : value;
    }
}
