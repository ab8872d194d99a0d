#pragma once

#include "noughts/bots/program/menu_words.hpp"

/// The words by which the end of a game is announced, in the languages and the form of
/// menu_words.hpp. A word that is missing can only leave a rule unchecked, but a wrong one could
/// accuse a sound program. So a word that has another meaning in any of these languages is listed
/// only within a phrase.
namespace noughts::diagnosis::result_words {

using menu_words::List;

constexpr List win =
    "win wins won winner winners victory victorious gana ganó gano ganador* ganado ganaste gané "
    "victoria vence venceu venceste vencedor* ganha ganhou ganhaste ganhador* vitória vitoria "
    "gagn* victoire vainqueur remporte* gewinnt gewinnst gewonnen gewinner* sieger* sieg siegt "
    "vince vinto vincitore vittoria wygra* wygrywa* zwycię* wint winnaar kazand* kazanan menang "
    "pemenang* побед* выигр* 赢 胜 获胜 胜利";
constexpr List loss =
    "lose loses lost loser loose looses pierde pierdes perdido perdiste perdió perdedor* "
    "perdeu perdeste derrota perdu perd défaite verloren verliert verlierst verlierer* perso "
    "sconfitta przegra* przegrywa* verliest kaybett* kalah проигр* поражение 输 失败";
constexpr List draw =
    "draw drawn tie tied stalemate deadlock cat's_game cats_game cat_game cat_wins empat* tablas "
    "deu_velha velhou match_nul partie_nulle égalité egalité egalite unentschieden remis "
    "gleichstand pareggio patta "
    "gelijkspel "
    "gelijk_spel berabere* seri imbang ничь* 平局 和局 平手";
/// With a word for a win, these mean a draw.
constexpr List nobody =
    "no nobody noone none null neither both nadie ningún ningun* sin ninguém ninguem nenhum* sem "
    "não nao personne aucun* niemand kein* nessun* nikt brak geen kimse никто нет 没有 无";
/// A clause with one of these does not say how this game has ended.
constexpr List hedges =
    "not never cannot can could will would should may might must if unless try next last previous "
    "need* almost nearly who how to_win score* series overall total* leads streak losses draws "
    "ties "
    "si pas ne nicht non nie niet не если";
/// A clause with one of these may name the loser as well as the winner.
constexpr List opposition =
    "against vs versus beat* to by contra contre gegen contro против 战胜 击败 打败";
/// Praise is likely to be for the winner, but may be for a draw.
constexpr List praise =
    "congrat* felicidades felicitaciones parabéns bravo félicitations поздравля*";

/// The user of a program that has a computer player, and verbs that imply that user.
constexpr List user =
    "you human has_ganado has_perdido ganaste perdiste usted humano você voce vc ganhaste venceste "
    "perdeste vous tu_as humain du_hast du_gewinnst du_verlierst sie_haben mensch hai_vinto "
    "hai_perso wygrałeś przegrałeś je_hebt je_wint jij kazandın* kaybettin* kamu anda ты вы "
    "человек 你 您";
constexpr List computer =
    "comput* comp cpu ai a.i bot robot machine pc opponent i me ia máquina maquina ordenador "
    "he_ganado gané ordinateur ordi rechner ich komputer* bilgisayar компьютер* бот* робот* 电脑 "
    "计算机 "
    "我";
/// Words after which a number names a player.
constexpr List numbered_player =
    "player p user jugador jogador joueur spieler giocatore gracz speler oyuncu pemain игрок* 玩家";
/// Other words by which prompts tell two players apart. `Ann` and `Bob` are the names that we give.
constexpr List player_names =
    "ann bob x o one two first second red blue green yellow black white uno dos um dois";
constexpr List crosses = "x х × ✕ ✖ ✗ ✘ ❌ ❎ 𝗫 cross crosses cruces croix kreuz krzyżyk* крестик*";
constexpr List noughts =
    "o о ○ ◯ 〇 ⭕ nought noughts naught naughts circle circles círculo* rond* kreis kółko нолик*";
/// Words before which `o` is surely the mark, and those before which it is the Portuguese article.
constexpr List after_a_mark =
    "win wins won lose loses lost has is to turn player team ha es gana ganó a gagne hat gewinnt "
    "venceu ganhou é vince wint выигр* побед*";
constexpr List after_an_article = "jogador* vencedor ganhador computador jogo usuário resultado";

/// Clauses that are said at any end, and so announce no result. Those of `again` count too.
constexpr List farewells =
    "over end ended finished thank* bye goodbye exit* quit* press play "
    "fin fim terminad* terminé* gracias obrigad* merci ende beendet fine koniec конец окончена "
    "结束";

/// In a program's answer to a wrong input: that it has a penalty for that.
constexpr List penalties =
    "lose loses lost losing loose skip* forfeit* miss missed misses penal* pass* wast* disqualif* "
    "cheat* next_player other_player switching random* steal* stole* pierde* perdi* perde* passa* "
    "perdu* aussetz* verlier* verloren salta* trac* пропус* теря* 跳过";
/// In the same answer: that it asks for another try.
constexpr List another_try =
    "again another retry re-enter reenter different other otra otro nuevo nuevamente novamente "
    "outra "
    "outro autre réessay* recommenc* erneut nochmal ander* riprova altra ponownie inne opnieuw "
    "tekrar lagi снова ещё еще друг* 重新";
/// The words of an answer that only refuses the input, other than those of one or two letters.
constexpr List plain_refusals =
    "already taken occupied filled full used chosen marked played selected empty free available "
    "unavailable invalid valid wrong bad illegal decision incorrect allowed not can cannot error "
    "sorry oops "
    "please choose enter pick select type play place put make must only out range bounds between "
    "and from the that this there here has been was you your one isn move input choice entry "
    "option "
    "value number numbers cell spot square space position box field slot tile location row column "
    "board ocupad* inválid* invalid* casilla posición posição jogada jugada movimiento está esta "
    "esa essa casa case déjà occupé* prise cette est feld ist bereits schon besetzt belegt "
    "ungültig* eingabe casella già occupat* pole zajęt* клетка эта уже занят* неверн* ввод";
/// With one of the `penalties` in a program's instructions: what is lost, or what is typed for it.
constexpr List penalised = "turn turns turno vez tour zug ход* enter blank empty nothing anything";
/// In its instructions too: words that lead up to a rule about wrong moves.
constexpr List mistakes =
    "invalid wrong illegal taken occupied mistake* strike* inválid* ocupad* occupé* belegt besetzt "
    "занят*";

}  // namespace noughts::diagnosis::result_words
