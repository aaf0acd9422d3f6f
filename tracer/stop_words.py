"""The one stop-word list: English function words, which name no concept."""

_WORDS = """
about above across after afterwards again against al albeit all almost along already also although
always am amid among amongst an and another any anybody anyone anything anywhere are aren't around
as at be became because become becomes been before behind being below beside besides between beyond
both but by can can't cannot could couldn't despite did didn't do does doesn't doing don't done
down during e.g. each either else elsewhere enough et etc even ever every everybody everyone
everything everywhere except few for from further furthermore had hadn't has hasn't hath have
haven't having he hence her here hereafter hereby herein heretofore herewith hers herself him
himself his hitherto how however i'd i'll i'm i've i.e. if in indeed inside instead into is isn't
it its itself just least less lest let many may me meanwhile might more moreover most mostly much
must my myself namely neither never nevertheless no nobody none nor not nothing notwithstanding now
nowhere of off often on once one only onto or other others otherwise ought our ours ourselves out
over own per perhaps quite rather same several shall she should shouldn't since so some somebody
someone something sometimes somewhat somewhere still such than that the thee their theirs them
themselves then thence there thereafter thereby therefore therein thereof thereon thereto therewith
these they they'd they'll they're they've this those thou though through throughout thus thy till
to together too toward towards under unless unlike until unto up upon us versus very via vs was
wasn't we we'd we'll we're we've were weren't what whatever when whence whenever where whereas
whereby wherein wherever whether which whichever while whilst who whoever whom whose why will with
within without won't would wouldn't ye yet you you'd you'll you're you've your yours yourself
yourselves a i
"""

STOP_WORDS = frozenset(_WORDS.split())
