import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.kit.Sprite;
import org.joml.Vector2f;

/** Left and right turn, up thrusts and space fires. The left mouse button aims and fires. */
public class Ship extends Component {
    public float turnSpeed = 4;
    public float thrust = 320;
    public float secondsPerShot = 0.22f;

    int shots;

    private float reloading;
    private float shield = 3;

    @Override
    public void update(float dt) {
        Actor ship = actor();
        float turn = (input().down("right") ? 1 : 0) - (input().down("left") ? 1 : 0);
        ship.setRotation(ship.rotation() + turn * turnSpeed * dt);
        if (input().down("mouse-left")) {
            Vector2f aim = new Vector2f(input().mouse()).sub(ship.position());
            ship.setRotation((float) Math.atan2(aim.y, aim.x));
        }

        Vector2f ahead = new Vector2f((float) Math.cos(ship.rotation()), (float) Math.sin(ship.rotation()));
        ship.get(Drift.class)
                .velocity
                .fma(input().down("up") ? thrust * dt : 0, ahead)
                .mul(1 - 0.6f * dt);
        ship.get(Sprite.class).animation = input().down("up") ? "thrust" : "";

        reloading -= dt;
        if (reloading <= 0 && (input().down("space") || input().down("mouse-left"))) {
            reloading = secondsPerShot;
            shots++;
            Shot.fire(world(), ship.toWorld(new Vector2f(9, 0)), ahead);
        }

        shield = Math.max(0, shield - dt);
        if (shield == 0 && Rock.at(world(), ship.position(), 10) != null) {
            shield = 3;
            world().first(Rules.class).loseLife();
        }
    }

    @Override
    public void draw(Canvas canvas) {
        canvas.circleOutline(0, 0, 14, 1, Color.hex("#70d8ff").withAlpha(Math.min(0.7f, shield)));
    }
}
