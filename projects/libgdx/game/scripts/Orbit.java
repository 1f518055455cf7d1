import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import dev.molt.Component;
import dev.molt.sample.Hud;

/** Uses libGDX and the host's own classes. Edit it while the game runs. */
public class Orbit extends Component {
    record Sighting(int x, int y) {}

    public float degreesPerSecond = 90;

    private final Vector2 at = new Vector2(100, 0);
    private final Array<Sighting> sightings = new Array<>();

    @Override
    public void start() {
        ticker().every(this, 0.5, () -> {
            sightings.add(new Sighting(Math.round(at.x), Math.round(at.y)));
            world().host(Hud.class)
                    .show(sightings.size + ": moon from " + sightings.first() + " to " + sightings.peek());
        });
    }

    @Override
    public void update(float dt) {
        at.rotateDeg(degreesPerSecond * dt);
    }

    @Override
    public void onStopped() {
        world().host(Hud.class).show("landed");
    }
}
