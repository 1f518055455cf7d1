import dev.molt.Component;

/** Takes the score and the lives from one level's {@link Game} to the next. */
public class Carryover extends Component {
    int score;
    int lives;
}
