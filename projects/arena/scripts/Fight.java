import dev.molt.Component;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The score, the levels and the end of one fight. The world is paused in every state but FIGHTING. */
public class Fight extends Component {
    enum State {
        FIGHTING,
        PAUSED,
        CHOOSING,
        LOST,
        WON
    }

    public int score;
    public int level = 1;
    public int gems;

    State state = State.FIGHTING;
    long enteredAt;
    List<Upgrade> offers = new ArrayList<>();

    /** The best score, if this fight has set it. */
    Best newBest;

    @Override
    public void start() {
        enter(State.FIGHTING);
    }

    @Override
    public void update(float dt) {
        if (input().pressed("pause") || input().released("pad-connected")) {
            // The pause menu runs later in this frame, and would close at the same press.
            input().consume("pause");
            enter(State.PAUSED);
        } else if (gems >= gemsNeeded()) {
            gems -= gemsNeeded();
            level++;
            List<Upgrade> all = new ArrayList<>(List.of(Upgrade.values()));
            Collections.shuffle(all, world().random());
            offers = new ArrayList<>(all.subList(0, 3));
            world().audio().play("sounds/level.wav");
            enter(State.CHOOSING);
        }
    }

    int gemsNeeded() {
        return 4 + level * (level + 2);
    }

    /** Bolts still land in the frame in which the fight ends, but the score is saved by then. */
    void award(int points) {
        if (state != State.LOST && state != State.WON) {
            score += points;
        }
    }

    /** A menu that interrupts the fight waits a moment, so that a late dash does not choose for the player. */
    boolean playerHasSeenMenu() {
        return world().frame() - enteredAt > 30;
    }

    void enter(State next) {
        state = next;
        enteredAt = world().frame();
        world().setPaused(next != State.FIGHTING);
    }

    /** Saves a new best score at once, so that closing the window before typing a name does not lose it. */
    void end(State result) {
        if (score > Best.saved(world()).score()) {
            newBest = new Best("", score);
            newBest.save(world());
        }
        enter(result);
    }
}
