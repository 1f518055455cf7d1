import dev.molt.Component;
import dev.molt.Range;
import dev.molt.kit.TileMap;
import org.joml.Math;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** Glides after the hero, looks ahead of it, and stays inside the map. Without a hero, it shows the map's bottom left corner. */
public class FollowCamera extends Component {
    public float zoom = 3;

    /** How far ahead it looks, in seconds of the hero's running. */
    public float lead = 0.55f;

    @Range(min = 1, max = 20)
    public float stiffness = 4;

    @Override
    public void onCreated() {
        world().camera().setZoom(zoom);
        world().camera().position().set(insideMap(0, Float.MAX_VALUE));
    }

    @Override
    public void lateUpdate(float dt) {
        Hero hero = world().first(Hero.class);
        if (hero != null && hero.enabled()) {
            Vector2f at = hero.actor().position();
            // The aim is below the hero, so that the water under a high jump stays in view.
            Vector2f aim = insideMap(at.x + lead * hero.velocity.x, at.y + 32);
            world().camera().position().lerp(aim, stiffness * dt);
        }
    }

    Vector2f insideMap(float x, float y) {
        Vector2fc map = world().first(TileMap.class).size();
        Vector2f half = new Vector2f(world().viewSize()).div(2 * zoom);
        return new Vector2f(Math.clamp(half.x, map.x() - half.x, x), Math.clamp(half.y, map.y() - half.y, y));
    }
}
