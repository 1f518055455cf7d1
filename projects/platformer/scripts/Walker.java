import dev.molt.Component;
import dev.molt.Range;
import dev.molt.kit.Sprite;
import dev.molt.kit.TileMap;
import org.joml.Vector2f;

/** Walks to and fro, and turns at a wall, a ledge or a hazard. */
public class Walker extends Component {
    /** In pixels a second. */
    @Range(min = 0, max = 100)
    public float speed = 24;

    int direction = -1;

    @Override
    public void update(float dt) {
        TileMap map = world().first(TileMap.class);
        Vector2f at = actor().position();
        float ahead = at.x + 8 * direction;
        if (map.overlaps("ground", ahead, at.y - 4, 1, 1)
                || map.overlaps("hazards", ahead, at.y - 4, 1, 1)
                || !map.overlaps("ground", ahead, at.y + 4, 1, 1)) {
            direction = -direction;
        }
        at.x += direction * speed * dt;
        actor().get(Sprite.class).flipX = direction < 0;
    }
}
