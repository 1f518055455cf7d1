import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.World;
import org.joml.Vector2f;

/** Flies for a second, and breaks the first rock that it meets. */
public class Shot extends Component {
    static void fire(World world, Vector2f from, Vector2f direction) {
        Actor shot = world.spawn("shot");
        shot.position().set(from);
        shot.setRotation((float) Math.atan2(direction.y, direction.x));
        shot.add(Drift.class).velocity.set(direction).mul(480);
        shot.add(Shot.class);
    }

    @Override
    public void start() {
        ticker().after(this, 1, actor()::destroy);
    }

    @Override
    public void update(float dt) {
        Rock hit = Rock.at(world(), actor().position(), 4);
        if (hit != null) {
            hit.shatter();
            actor().destroy();
        }
    }

    @Override
    public void draw(Canvas canvas) {
        canvas.line(-8, 0, 2, 0, 3, Color.hex("#ffe070"));
    }
}
