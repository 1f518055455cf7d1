import dev.molt.Component;
import dev.molt.kit.Collider;
import java.util.Comparator;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** Shoots along the right stick, at the mouse while its button is down, and otherwise at the nearest enemy. */
public class Wand extends Component {
    public float shotsPerSecond = 5;
    public int bolts = 1;
    public int damage = 1;
    public int pierce = 1;

    /** The angle between the bolts of one shot, in radians. */
    public float spread = 0.16f;

    float cooldown;

    @Override
    public void update(float dt) {
        cooldown -= dt;
        Vector2f stick = new Vector2f(input().axis("pad-right-x"), input().axis("pad-right-y"));
        boolean aiming = stick.lengthSquared() > 0;
        if (cooldown > 0 || !(aiming || input().down("fire"))) {
            return;
        }
        cooldown = 1 / shotsPerSecond;
        Vector2f way = aiming ? stick : new Vector2f(target()).sub(actor().position());
        for (int i = 0; i < bolts; i++) {
            Shot shot = Shot.fire("bolt", this, StrictMath.atan2(way.y, way.x) + spread * (i - (bolts - 1) / 2f));
            shot.damage = damage;
            shot.pierce = pierce;
        }
        world().audio().play("sounds/shoot.wav");
    }

    Vector2fc target() {
        Vector2f here = actor().position();
        if (input().down("mouse-left")) {
            return input().mouse();
        }
        return Collider.inCircle(world(), here, 220, "enemy").stream()
                .map(enemy -> enemy.actor().position())
                .min(Comparator.comparingDouble(here::distanceSquared))
                .orElse(here);
    }
}
