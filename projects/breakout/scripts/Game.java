import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.Inspector;
import dev.molt.Range;

/** The rules of one level: the score, the lives, and what comes next. */
public class Game extends Component {
    enum Phase {
        SERVING,
        PLAYING,
        CLEARED,
        WON,
        LOST
    }

    public String title = "LEVEL";

    /** Empty in the last level. */
    public String nextScene = "";

    @Range(min = 1, max = 9)
    public int lives = 3;

    int score;
    Phase phase = Phase.SERVING;

    @Override
    public void start() {
        Carryover earlier = world().first(Carryover.class);
        if (earlier != null) {
            score = earlier.score;
            lives = earlier.lives;
            earlier.actor().destroy();
        }
    }

    @Override
    public void update(float dt) {
        if (phase == Phase.PLAYING && world().first(Brick.class) == null) {
            finishLevel();
        } else if (phase == Phase.SERVING && input().pressed("space")) {
            phase = Phase.PLAYING;
            world().first(Ball.class).serve();
        } else if ((phase == Phase.WON || phase == Phase.LOST) && input().pressed("space")) {
            world().loadScene("main");
        }
    }

    void loseLife() {
        lives--;
        phase = lives > 0 ? Phase.SERVING : Phase.LOST;
        world().first(Court.class).shake();
    }

    private void finishLevel() {
        if (nextScene.isEmpty()) {
            phase = Phase.WON;
        } else {
            phase = Phase.CLEARED;
            ticker().after(this, 1.5, this::loadNextLevel);
        }
    }

    private void loadNextLevel() {
        Actor carrier = world().spawn("carryover");
        carrier.keepAcrossScenes();
        Carryover carryover = carrier.add(Carryover.class);
        carryover.score = score;
        carryover.lives = lives;
        world().loadScene(nextScene);
    }

    @Override
    public void editor(Inspector ui) {
        ui.defaults();
        Wall wall = world().first(Wall.class);
        ui.progress("Cleared", wall == null ? 0 : wall.cleared());
        if (ui.button("Extra life")) {
            lives = Math.min(9, lives + 1);
        }
    }
}
