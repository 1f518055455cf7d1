import dev.molt.Asset;
import dev.molt.Component;

/** The scene's music. It goes on without a break where the scene before had the same. */
public class Music extends Component {
    @Asset(Asset.Kind.SOUND)
    public String track = "music/meadow.ogg";

    @Override
    public void start() {
        world().audio().music(track).setVolume(0.7f);
    }
}
